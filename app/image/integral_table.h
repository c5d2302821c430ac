#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <variant>
#include <vector>

#include "app/image/bands.h"
#include "app/image/image.h"
#include "gpu/kernels/integral_math.h"

namespace warplight {

/// An integer, and exact, unless the image is float.
using Total = std::variant<std::uint64_t, double>;

/// (height + 1) x (width + 1) x channels entries on the host. Entry (x, y) covers the pixels above and to the left of
/// that corner, so the first row and column are zero. Copies share the entries.
class IntegralTable {
public:
    IntegralTable(const Image& image, Summand summand, const Job& job = {});
    /// Sums on the GPU, and waits for the download.
    IntegralTable(const DeviceImage& image, Summand summand, const gpu::Stream& stream);

    /// Of the image.
    const Format& format() const { return format_; }
    /// Unsigned integers, or the bits of doubles for a float image.
    std::span<const std::uint64_t> words() const;
    Total at(int x, int y, int channel) const;

private:
    explicit IntegralTable(const Format& format);
    std::uint64_t* corner(int x, int y) const;

    Format format_;
    std::shared_ptr<std::uint64_t[]> words_;
};

/// One channel of a rectangle. NaN and infinity are left out.
struct RectangleStatistics {
    Total topLeft;
    Total topRight;
    Total bottomLeft;
    Total bottomRight;
    Total sum;  ///< bottomRight - bottomLeft - topRight + topLeft
    std::uint64_t count = 0;
    double mean = 0;       ///< 0 if the count is.
    double deviation = 0;  ///< Of the population.
};

/// An image's tables of samples and of squares, which describe any rectangle in constant time. They take 16 bytes a
/// sample, so make them when the first rectangle is asked for. Copies share them.
class RectangleSums {
public:
    explicit RectangleSums(const Image& image, const Job& job = {});
    /// Only queues the work. The tables stay on the device, and `measure` waits for the stream.
    RectangleSums(const DeviceImage& image, const gpu::Stream& stream);

    /// For each channel, alpha included, of the part of `rectangle` that lies inside the image.
    std::vector<RectangleStatistics> measure(cv::Rect rectangle) const;

private:
    using Table = std::function<Total(int x, int y, int channel)>;

    Format format_;
    Table samples_;
    Table squares_;
    Table counts_;  ///< Only where some samples are not finite.
};

}  // namespace warplight
