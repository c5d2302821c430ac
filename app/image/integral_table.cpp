#include "app/image/integral_table.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

#include "app/image/integral_rows.h"
#include "gpu/kernels/integral.h"

namespace warplight {
namespace {

std::size_t wordCount(const Format& format) {
    return format.withSize(format.width + 1, format.height + 1).pixels() * format.channels;
}

Total totalOf(std::uint64_t word, Sample sample) {
    return sample == Sample::F32 ? Total(std::bit_cast<double>(word)) : Total(word);
}

auto lookUpOnHost(const Image& image, Summand summand, const Job& job) {
    return [table = IntegralTable(image, summand, job)](int x, int y, int channel) { return table.at(x, y, channel); };
}

auto lookUpOnDevice(const DeviceImage& image, Summand summand, const gpu::Stream& stream) {
    return [table = gpu::integralTable(image.pixels.view(), summand, stream), stream](int x, int y, int channel) {
        std::uint64_t word = 0;
        if (x > 0 && y > 0) gpu::copyBytes(table.entry(channel, x - 1, y - 1), &word, sizeof word, stream);
        stream.wait();
        return totalOf(word, table.format.sample);
    };
}

/// The corners and the sum.
RectangleStatistics readRectangle(const std::function<Total(int, int, int)>& table, const cv::Rect& rectangle,
                                  int channel) {
    const cv::Point end = rectangle.br();
    RectangleStatistics read{.topLeft = table(rectangle.x, rectangle.y, channel),
                             .topRight = table(end.x, rectangle.y, channel),
                             .bottomLeft = table(rectangle.x, end.y, channel),
                             .bottomRight = table(end.x, end.y, channel)};
    read.sum = std::visit(
        [&]<class Sum>(Sum whole) -> Total {
            return (whole - std::get<Sum>(read.bottomLeft)) -
                   (std::get<Sum>(read.topRight) - std::get<Sum>(read.topLeft));
        },
        read.bottomRight);
    return read;
}

double toDouble(const Total& total) {
    return std::visit([](auto sum) { return static_cast<double>(sum); }, total);
}

double variance(const RectangleStatistics& samples, const RectangleStatistics& squares) {
    const auto count = static_cast<double>(samples.count);
    if (const auto* sum = std::get_if<std::uint64_t>(&samples.sum)) {
        const __uint128_t spread =
            __uint128_t{samples.count} * std::get<std::uint64_t>(squares.sum) - __uint128_t{*sum} * *sum;
        return static_cast<double>(spread) / count / count;
    }
    // What is smaller than the rounding of the corners is no evidence of a spread.
    constexpr double kRounding = 256 * std::numeric_limits<double>::epsilon();
    const double spread = toDouble(squares.sum) - toDouble(samples.sum) * samples.mean;
    return spread > kRounding * toDouble(squares.bottomRight) && samples.count > 1 ? spread / count : 0;
}

}  // namespace

IntegralTable::IntegralTable(const Format& format)
    : format_(format), words_(std::make_shared_for_overwrite<std::uint64_t[]>(wordCount(format))) {
    std::fill(corner(0, 0), corner(0, 1), 0);
}

IntegralTable::IntegralTable(const Image& image, Summand summand, const Job& job) : IntegralTable(image.format()) {
    withSampleType(format_.sample, [&]<class T>(T) {
        IntegralRows<T>(image.pixels, summand, job).forEach([&](int y, std::span<const TotalOf<T>> entries) {
            std::fill(corner(0, y + 1), corner(1, y + 1), 0);
            std::memcpy(corner(1, y + 1), entries.data(), entries.size_bytes());
        });
    });
}

IntegralTable::IntegralTable(const DeviceImage& image, Summand summand, const gpu::Stream& stream)
    : IntegralTable(image.format()) {
    constexpr std::size_t kWordsInASlice = std::size_t{1} << 20U;
    const gpu::IntegralTable table = gpu::integralTable(image.pixels.view(), summand, stream);
    const std::size_t pitch = table.entriesPerRow();
    const int sliceRows = std::min(static_cast<int>(divideUp(kWordsInASlice, pitch)), format_.height);
    const std::size_t planeWords = pitch * sliceRows;
    const gpu::PinnedBuffer slice(planeWords * format_.channels * sizeof(std::uint64_t));
    auto* const planes = reinterpret_cast<std::uint64_t*>(slice.data());

    for (int top = 0; top < format_.height; top += sliceRows) {
        const int rows = std::min(sliceRows, format_.height - top);
        for (int c = 0; c < format_.channels; ++c)
            gpu::copyBytes(table.entry(c, 0, top), planes + c * planeWords, rows * pitch * sizeof *planes, stream);
        stream.wait();
        forEachInParallel(rows, {}, [&](int row) {
            std::uint64_t* word = std::fill_n(corner(0, top + row + 1), format_.channels, 0);
            for (int x = 0; x < format_.width; ++x)
                for (int c = 0; c < format_.channels; ++c) *word++ = planes[c * planeWords + row * pitch + x];
        });
    }
}

std::span<const std::uint64_t> IntegralTable::words() const { return {words_.get(), wordCount(format_)}; }

Total IntegralTable::at(int x, int y, int channel) const { return totalOf(corner(x, y)[channel], format_.sample); }

std::uint64_t* IntegralTable::corner(int x, int y) const {
    return words_.get() + (static_cast<std::size_t>(y) * (format_.width + 1) + x) * format_.channels;
}

RectangleSums::RectangleSums(const Image& image, const Job& job)
    : format_(image.format()),
      samples_(lookUpOnHost(image, Summand::Sample, job.part(0, 2))),
      squares_(lookUpOnHost(image, Summand::Square, job.part(1, 2))) {
    if (!image.content.finite) counts_ = lookUpOnHost(image, Summand::One, {job.stop});
}

RectangleSums::RectangleSums(const DeviceImage& image, const gpu::Stream& stream)
    : format_(image.format()),
      samples_(lookUpOnDevice(image, Summand::Sample, stream)),
      squares_(lookUpOnDevice(image, Summand::Square, stream)) {
    if (!image.content.finite) counts_ = lookUpOnDevice(image, Summand::One, stream);
}

std::vector<RectangleStatistics> RectangleSums::measure(cv::Rect rectangle) const {
    rectangle &= cv::Rect(0, 0, format_.width, format_.height);
    std::vector<RectangleStatistics> channels;
    for (int channel = 0; channel < format_.channels; ++channel) {
        RectangleStatistics& found = channels.emplace_back(readRectangle(samples_, rectangle, channel));
        found.count = counts_ ? static_cast<std::uint64_t>(toDouble(readRectangle(counts_, rectangle, channel).sum))
                              : format_.withSize(rectangle.width, rectangle.height).pixels();
        if (found.count == 0) continue;
        found.mean = toDouble(found.sum) / static_cast<double>(found.count);
        found.deviation = std::sqrt(variance(found, readRectangle(squares_, rectangle, channel)));
    }
    return channels;
}

}  // namespace warplight
