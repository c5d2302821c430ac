#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace warplight {

std::string_view trim(std::string_view text);
std::string lowerCase(std::string_view text);
/// Keeps empty parts, so there is always at least one.
std::vector<std::string_view> split(std::string_view text, char separator);

template <class Parts>
std::string join(const Parts& parts, std::string_view separator) {
    std::string joined;
    std::string_view before;
    for (const auto& part : parts) {
        joined.append(before).append(part);
        before = separator;
    }
    return joined;
}

/// A finite decimal number, or a fraction such as 1/9, whatever the locale.
std::optional<double> parseNumber(std::string_view text);
/// The shortest text that parseNumber reads back exactly.
std::string formatNumber(double number);

}  // namespace warplight
