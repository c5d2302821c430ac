#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "app/compare/timing.h"

namespace warplight {

enum class Unit : std::uint8_t { Plain, Exact, Seconds, Ratio, Share, Pixels, Bytes, BytesASecond };

struct Figure {
    std::string key;    ///< In CSV and JSON. Without one, the figure is only for people.
    std::string title;  ///< For people. Without one, the figure is only exported.
    std::variant<std::monostate, bool, double, Timing, std::string> value;
    Unit unit = Unit::Plain;
};

using Row = std::vector<Figure>;

/// Its rows all have the same figures.
struct Table {
    std::string key;
    std::vector<Row> rows;
};

/// What a study found, in the one form from which the panel, the terminal, CSV and JSON all take it.
struct Report {
    std::string kind;     ///< Such as "measure".
    std::string subject;  ///< The image and the recipe, in a line.
    std::string machine;  ///< The hardware and the versions, in a line.
    Row setting;          ///< The same two, as figures.
    std::vector<Table> tables;
    Row summary;
    std::vector<std::string> findings;  ///< Sentences, with the conclusion first.
};

/// A table as people see it.
struct Sheet {
    using Cells = std::vector<std::string>;

    Cells titles;
    std::vector<bool> numeric;              ///< For each column.
    std::vector<std::vector<Cells>> parts;  ///< The rows of each table.
};

/// Neighbouring tables with the same titles become one sheet.
std::vector<Sheet> sheetsOf(const Report& report);

std::string toText(const Report& report);
std::string toJson(const Report& report);
/// One rectangle: a line for each row of each table, with the summary and the setting repeated beside it, so that
/// files from several machines can be joined.
std::string toCsv(const Report& report);

}  // namespace warplight
