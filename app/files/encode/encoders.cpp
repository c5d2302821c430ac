#include "app/files/encode/encoders.h"

#include <algorithm>

#include <opencv2/core/utility.hpp>

#include "gpu/kernels/arithmetic.h"

namespace warplight::encode {

void inBands(int height, int rowsEach, const Job& job, const std::function<QByteArray(cv::Range rows)>& encode,
             const std::function<void(cv::Range rows, std::string_view bytes)>& write) {
    constexpr int kBandsPerThread = 8;
    const int count = divideUp(height, rowsEach);
    const int atOnce = kBandsPerThread * std::max(cv::getNumThreads(), 1);
    const auto rowsOf = [&](int band) { return cv::Range(band * rowsEach, std::min((band + 1) * rowsEach, height)); };
    for (int first = 0; first < count; first += atOnce) {
        std::vector<QByteArray> encoded(std::min(atOnce, count - first));
        const auto size = static_cast<int>(encoded.size());
        forEachInParallel(size, {job.stop}, [&](int index) { encoded[index] = encode(rowsOf(first + index)); });
        for (int index = 0; index < size; ++index) write(rowsOf(first + index), encoded[index]);
        job.report(1. * (first + size) / count);
    }
}

int rowsPerBand(const Format& format) {
    constexpr std::size_t kBytes = std::size_t{1} << 20U;
    return static_cast<int>(
        std::clamp<std::size_t>(kBytes / format.withSize(format.width, 1).bytes(), 1, format.height));
}

}  // namespace warplight::encode
