#include "app/compare/units.h"

#include <algorithm>
#include <cmath>
#include <format>

namespace warplight {
namespace {

int decimalsFor(double value, int digits) {
    return value == 0 ? 0 : digits - 1 - static_cast<int>(std::floor(std::log10(std::abs(value))));
}

}  // namespace

double roundToDigits(double value, int digits) {
    if (!std::isfinite(value)) return value;
    const int decimals = decimalsFor(value, digits);
    const double scale = std::pow(10., std::abs(decimals));
    return decimals >= 0 ? std::round(value * scale) / scale : std::round(value / scale) * scale;
}

std::string formatFigure(double value, int digits) {
    if (!std::isfinite(value)) return std::isnan(value) ? "?" : "∞";
    const double rounded = roundToDigits(value, digits);
    if (rounded != 0 && (std::abs(rounded) < 1e-5 || std::abs(rounded) >= 1e12)) return std::format("{:g}", rounded);

    const int decimals = std::max(decimalsFor(rounded, digits), 0);
    std::string text = std::format("{:.{}f}", std::abs(rounded), decimals);
    if (decimals > 0) {
        text.erase(text.find_last_not_of('0') + 1);
        if (text.ends_with('.')) text.pop_back();
    } else {
        for (auto place = std::ssize(text) - 3; place > 0; place -= 3) text.insert(place, ",");
    }
    return rounded < 0 ? "-" + text : text;
}

std::string formatSample(double value) { return formatFigure(value, value == std::floor(value) ? 5 : 3); }

std::string formatSeconds(double seconds) {
    const double rounded = roundToDigits(seconds, 3);
    if (rounded == 0) return "0";
    if (rounded < 1e-3) return formatFigure(rounded * 1e6) + " µs";
    return rounded < 1 ? formatFigure(rounded * 1e3) + " ms" : formatFigure(rounded) + " s";
}

std::string formatRatio(double ratio) {
    // Near 1 the third digit is the news.
    return formatFigure(ratio, ratio >= 100 || (ratio >= 1 && ratio < 2) ? 3 : 2) + "×";
}

std::string formatShare(double share) {
    if (share >= 0.995 && share < 1) return formatFigure(std::floor(share * 1e3) / 10) + "%";
    return formatFigure(share * 100, share < 1 ? 2 : 3) + "%";
}

std::string formatPixels(double pixels) {
    const double rounded = roundToDigits(pixels, 3);
    if (rounded < 1e3) return formatFigure(rounded) + " px";
    return rounded < 1e6 ? formatFigure(rounded / 1e3) + " kpx" : formatFigure(rounded / 1e6) + " Mpx";
}

std::string formatByteRate(double bytesASecond) { return formatFigure(bytesASecond / 1e9) + " GB/s"; }

std::string formatThreads(int threads) { return std::format("{} thread{}", threads, threads == 1 ? "" : "s"); }

std::string shortened(const std::string& step) {
    constexpr std::size_t kLongest = 36;
    return step.size() <= kLongest ? step : step.substr(0, kLongest - 1) + "…";
}

}  // namespace warplight
