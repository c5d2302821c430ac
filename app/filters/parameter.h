#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace warplight {

struct Grid {
    int columns = 1;
    int rows = 1;

    bool operator==(const Grid&) const = default;
};

struct Matrix {
    int width = 0;
    int height = 0;
    std::vector<double> weights;  ///< Row after row.

    double at(int x, int y) const { return weights[static_cast<std::size_t>(y) * width + x]; }

    bool operator==(const Matrix&) const = default;
};

/// A string is a choice, or the word that a Number accepts.
using Value = std::variant<double, bool, std::string, Grid, Matrix>;

struct Range {
    double least = 0;
    double most = 0;
};

struct Number {
    std::string_view key;
    std::string_view help;
    std::optional<double> initial;  ///< Without one, `word` is the default.
    Range range;
    std::optional<Range> slider;  ///< The useful part of `range`, if that is narrower.
    bool whole = false;
    std::string_view word;  ///< Accepted in place of a number, such as "auto".
};

struct Toggle {
    std::string_view key;
    std::string_view help;
    bool initial = false;
};

struct Choice {
    std::string_view key;
    std::string_view help;
    std::vector<std::string_view> options;  ///< The first is the default.
};

/// Written "8", or "8x16" for 8 columns and 16 rows.
struct GridSize {
    std::string_view key;
    std::string_view help;
    Grid initial;
    int most = 1;
};

/// A matrix of weights, written out or by name.
struct Kernel {
    std::string_view key;
    std::string_view help;
    std::vector<std::pair<std::string_view, Matrix>> named;  ///< The first is the default.
    int largestSide = 1;
};

using Parameter = std::variant<Number, Toggle, Choice, GridSize, Kernel>;

std::string_view keyOf(const Parameter& parameter);
std::string_view helpOf(const Parameter& parameter);
Value initialValue(const Parameter& parameter);
/// What may be given, such as "a number from 0.1 to 250".
std::string allowedValues(const Parameter& parameter);

/// Reads a value as people type it, whatever the locale. Throws UsageError with the cause and what is allowed.
Value parseValue(const Parameter& parameter, std::string_view text);
/// Text that parseValue turns into the same value.
std::string formatValue(const Parameter& parameter, const Value& value);

/// A value for each parameter of one filter, by key.
class Values {
public:
    Values() = default;
    explicit Values(const std::vector<Parameter>& parameters);

    bool has(std::string_view key) const;
    const Value& operator[](std::string_view key) const;
    void set(std::string_view key, Value value);

    double number(std::string_view key) const { return std::get<double>((*this)[key]); }
    int integer(std::string_view key) const { return static_cast<int>(number(key)); }
    bool toggle(std::string_view key) const { return std::get<bool>((*this)[key]); }
    const Grid& grid(std::string_view key) const { return std::get<Grid>((*this)[key]); }
    const Matrix& matrix(std::string_view key) const { return std::get<Matrix>((*this)[key]); }
    /// Whether a Choice or Number is set to this word.
    bool is(std::string_view key, std::string_view word) const;

    bool operator==(const Values&) const = default;

private:
    std::vector<std::pair<std::string_view, Value>> values_;
};

}  // namespace warplight
