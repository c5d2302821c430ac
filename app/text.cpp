#include "app/text.h"

#include <QLocale>
#include <QString>
#include <cmath>
#include <ranges>

namespace warplight {
namespace {

std::optional<double> parseDecimal(std::string_view text) {
    bool valid = false;
    // Typeset pages have a minus sign of their own, and word processors put a dash.
    const double number = QString::fromUtf8(text).replace(u'\u2212', u'-').replace(u'\u2013', u'-').toDouble(&valid);
    return valid ? std::optional(number) : std::nullopt;
}

}  // namespace

std::string_view trim(std::string_view text) {
    const QByteArrayView trimmed = QByteArrayView(text).trimmed();
    return {trimmed.begin(), trimmed.end()};
}

std::string lowerCase(std::string_view text) { return QString::fromUtf8(text).toLower().toStdString(); }

std::vector<std::string_view> split(std::string_view text, char separator) {
    if (text.empty()) return {text};
    std::vector<std::string_view> parts;
    for (const auto part : std::views::split(text, separator)) parts.emplace_back(part.begin(), part.end());
    return parts;
}

std::optional<double> parseNumber(std::string_view text) {
    const std::vector<std::string_view> parts = split(text, '/');
    const auto numerator = parseDecimal(parts.front());
    const auto denominator = parts.size() == 1 ? 1. : parseDecimal(parts.back());
    if (parts.size() > 2 || !numerator || !denominator || !std::isfinite(*numerator / *denominator)) return {};
    return *numerator / *denominator;
}

std::string formatNumber(double number) {
    const bool plain = number == 0 || (std::abs(number) >= 1e-5 && std::abs(number) < 1e15);
    return QString::number(number, plain ? 'f' : 'g', QLocale::FloatingPointShortest).toStdString();
}

}  // namespace warplight
