#include "tests/support/large_images.h"

#include <algorithm>

#include "app/engine/run.h"
#include "app/engine/transfer.h"
#include "gpu/kernels/layout.h"
#include "tests/support/images.h"

namespace warplight::test {

Image tiled(const Image& tile, int width, int height) {
    const cv::Mat pixels = allocatePixels(tile.format().withSize(width, height));
    forEachBand(formatOf(pixels), {}, [&](cv::Range rows) {
        for (int y = rows.start; y < rows.end; ++y)
            for (int x = 0; x < width; x += tile.pixels.cols)
                std::copy_n(tile.pixels.ptr(y % tile.pixels.rows),
                            std::min(tile.pixels.cols, width - x) * pixels.elemSize(),
                            pixels.data + y * pixels.step + x * pixels.elemSize());
    });
    return {pixels, tile.content};
}

cv::Mat readRows(gpu::ConstView planes, cv::Range rows, const gpu::Stream& stream) {
    const gpu::ConstView wanted = planes.rows(rows.start, rows.size());
    const gpu::Image copied(wanted.format, stream);
    gpu::copy(wanted, copied.view(), stream);
    return download({copied}, stream).pixels;
}

std::string quickMismatch(const Step& step, const Image& source, const DeviceImage& result, const gpu::Stream& stream) {
    const Filter& filter = *step.filter;
    const int height = source.pixels.rows;
    const int reach = filter.reach == nullptr ? kWholeImage : filter.reach(step.values);
    if (reach == kWholeImage) return mismatch(download(result, stream), runOnCpu(step, source), filter.tolerance);

    constexpr int kRows = 24;
    for (const cv::Range rows : {cv::Range(0, kRows), cv::Range(height - kRows, height)}) {
        const cv::Range read(std::max(rows.start - reach, 0), std::min(rows.end + reach, height));
        const Image expected = runOnCpu(step, {source.pixels.rowRange(read), source.content});
        const std::string fault =
            mismatch({readRows(result.pixels.view(), rows, stream), result.content},
                     {expected.pixels.rowRange(rows - read.start), expected.content}, filter.tolerance);
        if (!fault.empty()) return "from row " + std::to_string(rows.start) + ", " + fault;
    }
    return {};
}

}  // namespace warplight::test
