#include "app/filters/parameter.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <ranges>

#include "app/error.h"
#include "app/filters/matrix_text.h"
#include "app/text.h"

namespace warplight {
namespace {

Value initial(const Number& number) { return number.initial ? Value(*number.initial) : std::string(number.word); }
Value initial(const Toggle& toggle) { return toggle.initial; }
Value initial(const Choice& choice) { return std::string(choice.options.front()); }
Value initial(const GridSize& size) { return size.initial; }
Value initial(const Kernel& kernel) { return kernel.named.front().second; }

std::string allowed(const Number& number) {
    return std::format("{} from {} to {}{}{}", number.whole ? "a whole number" : "a number",
                       formatNumber(number.range.least), formatNumber(number.range.most),
                       number.word.empty() ? "" : ", or ", number.word);
}
std::string allowed(const Toggle&) { return "true or false"; }
std::string allowed(const Choice& choice) { return "one of " + join(choice.options, ", "); }
std::string allowed(const GridSize& size) { return std::format("N or COLUMNSxROWS, each from 1 to {}", size.most); }
std::string allowed(const Kernel& kernel) {
    return std::format("rows of numbers up to {0}x{0}, or one of {1}", kernel.largestSide,
                       join(kernel.named | std::views::keys, ", "));
}

std::optional<double> numberWithin(std::string_view text, Range range, bool whole) {
    const std::optional<double> number = parseNumber(text);
    if (!number || *number < range.least || *number > range.most || (whole && *number != std::floor(*number)))
        return {};
    return number;
}

// Each gets trimmed text in lower case.

std::optional<Value> parse(const Number& number, const std::string& text) {
    if (!number.word.empty() && text == number.word) return text;
    if (text.contains(','))
        throw UsageError(std::format("'{}' has a comma; write decimals with a point, and thousands without", text));
    return numberWithin(text, number.range, number.whole);
}

std::optional<Value> parse(const Toggle&, const std::string& text) {
    if (text == "true" || text == "yes" || text == "on" || text == "1") return true;
    if (text == "false" || text == "no" || text == "off" || text == "0") return false;
    return {};
}

std::optional<Value> parse(const Choice& choice, const std::string& text) {
    if (!std::ranges::contains(choice.options, text)) return {};
    return text;
}

std::optional<Value> parse(const GridSize& size, const std::string& text) {
    const std::vector<std::string_view> sides = split(text, 'x');
    const Range range{1, static_cast<double>(size.most)};
    const auto columns = numberWithin(sides.front(), range, true);
    const auto rows = numberWithin(sides.back(), range, true);
    if (sides.size() > 2 || !columns || !rows) return {};
    return Grid{static_cast<int>(*columns), static_cast<int>(*rows)};
}

std::optional<Value> parse(const Kernel& kernel, const std::string& text) {
    for (const auto& [name, matrix] : kernel.named)
        if (text == name) return matrix;
    if (text.find_first_of("0123456789") == std::string::npos) return {};
    Matrix matrix = parseMatrix(text);
    if (std::max(matrix.width, matrix.height) > kernel.largestSide)
        throw UsageError(std::format("the matrix is {0}x{1}, and the most is {2}x{2}", matrix.width, matrix.height,
                                     kernel.largestSide));
    return matrix;
}

}  // namespace

std::string_view keyOf(const Parameter& parameter) {
    return std::visit([](const auto& kind) { return kind.key; }, parameter);
}

std::string_view helpOf(const Parameter& parameter) {
    return std::visit([](const auto& kind) { return kind.help; }, parameter);
}

Value initialValue(const Parameter& parameter) {
    return std::visit([](const auto& kind) { return initial(kind); }, parameter);
}

std::string allowedValues(const Parameter& parameter) {
    return std::visit([](const auto& kind) { return allowed(kind); }, parameter);
}

Value parseValue(const Parameter& parameter, std::string_view text) {
    const std::string clean = lowerCase(trim(text));
    try {
        if (auto value = std::visit([&](const auto& kind) { return parse(kind, clean); }, parameter)) return *value;
    } catch (const UsageError& error) {
        throw UsageError(std::format("{}: {}", keyOf(parameter), error.what()));
    }
    throw UsageError(std::format("{} must be {}, not '{}'", keyOf(parameter), allowedValues(parameter), trim(text)));
}

std::string formatValue(const Parameter& parameter, const Value& value) {
    if (const auto* number = std::get_if<double>(&value)) return formatNumber(*number);
    if (const auto* toggle = std::get_if<bool>(&value)) return *toggle ? "true" : "false";
    if (const auto* word = std::get_if<std::string>(&value)) return *word;
    if (const auto* grid = std::get_if<Grid>(&value))
        return grid->columns == grid->rows ? std::to_string(grid->rows)
                                           : std::format("{}x{}", grid->columns, grid->rows);
    for (const auto& [name, matrix] : std::get<Kernel>(parameter).named)
        if (matrix == std::get<Matrix>(value)) return std::string(name);
    return formatMatrix(std::get<Matrix>(value));
}

Values::Values(const std::vector<Parameter>& parameters) {
    for (const Parameter& parameter : parameters) values_.emplace_back(keyOf(parameter), initialValue(parameter));
}

bool Values::has(std::string_view key) const {
    return std::ranges::any_of(values_, [&](const auto& entry) { return entry.first == key; });
}

const Value& Values::operator[](std::string_view key) const {
    for (const auto& [name, value] : values_)
        if (name == key) return value;
    throw std::out_of_range(std::format("no parameter is called {}", key));
}

void Values::set(std::string_view key, Value value) {
    for (auto& [name, stored] : values_) {
        if (name != key) continue;
        stored = std::move(value);
        return;
    }
    throw std::out_of_range(std::format("no parameter is called {}", key));
}

bool Values::is(std::string_view key, std::string_view word) const {
    const auto* chosen = std::get_if<std::string>(&(*this)[key]);
    return chosen != nullptr && *chosen == word;
}

}  // namespace warplight
