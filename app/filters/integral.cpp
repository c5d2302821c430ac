#include "gpu/kernels/integral.h"

#include "app/filters/filter.h"
#include "app/image/integral_rows.h"

namespace warplight::filters {
namespace {

template <class T>
void shadeRows(const CpuCall& call) {
    const IntegralRows<T> rows(call.source, Summand::Sample, call.job);
    const int width = call.source.cols;
    const std::size_t channels = call.source.channels();
    std::vector<IntegralShade<T>> shades;
    shades.reserve(channels);
    for (int channel = 0; channel < call.source.channels(); ++channel)
        shades.emplace_back(rows.total(channel), width, call.source.rows, call.content.levels);

    rows.forEach([&](int y, std::span<const TotalOf<T>> entries) {
        T* const row = call.target.ptr<T>(y);
        for (std::size_t channel = 0; channel < channels; ++channel) {
            const IntegralShade<T> shade = shades[channel];
            int columns = 0;
            for (std::size_t i = channel; i < entries.size(); i += channels)
                row[i] = shade(entries[i], ++columns, y + 1);
        }
    });
}

}  // namespace

Filter integral() {
    return {
        .id = "integral",
        .title = "Integral image",
        .family = Family::Integral,
        .help = "Shows at each pixel the sum of everything above and to the left of it, as a share of the total.",
        .onCpu =
            [](const CpuCall& call) {
                withSampleType(formatOf(call.source).sample, [&]<class T>(T) { shadeRows<T>(call); });
            },
        .onGpu =
            [](const GpuCall& call) { gpu::shadeIntegral(call.source, call.target, call.content.levels, call.stream); },
    };
}

}  // namespace warplight::filters
