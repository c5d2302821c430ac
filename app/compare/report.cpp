#include "app/compare/report.h"

#include <algorithm>
#include <cmath>
#include <map>

#include <nlohmann/json.hpp>

#include "app/compare/units.h"
#include "app/csv.h"
#include "app/text.h"

namespace warplight {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kFormatVersion = 1;

std::string withUnit(double value, Unit unit) {
    switch (unit) {
        case Unit::Plain:
            return formatFigure(value);
        case Unit::Exact:
            return formatNumber(value);
        case Unit::Seconds:
            return formatSeconds(value);
        case Unit::Ratio:
            return formatRatio(value);
        case Unit::Share:
            return formatShare(value);
        case Unit::Pixels:
            return formatPixels(value);
        case Unit::Bytes:
            return formatFigure(value / (1U << 30U)) + " GiB";
        case Unit::BytesASecond:
            return formatByteRate(value);
    }
    return {};
}

std::string display(const Figure& figure) {
    if (const auto* text = std::get_if<std::string>(&figure.value)) return *text;
    if (const auto* number = std::get_if<double>(&figure.value)) return withUnit(*number, figure.unit);
    if (const auto* flag = std::get_if<bool>(&figure.value)) return *flag ? "yes" : "no";
    const auto* timing = std::get_if<Timing>(&figure.value);
    if (timing == nullptr) return {};
    if (timing->runs < 2 || timing->median <= 0) return formatSeconds(timing->median);
    const long spread = std::lround(50 * (timing->high - timing->low) / timing->median);
    return formatSeconds(timing->median) + (spread < 10 ? "  ±" : " ±") + std::to_string(spread) + "%";
}

Row shownOf(Row row) {
    std::erase_if(row, [](const Figure& figure) { return figure.title.empty(); });
    return row;
}

std::size_t charactersIn(std::string_view utf8) {
    return std::ranges::count_if(utf8, [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; });
}

std::string toText(const Sheet& sheet) {
    std::vector<Sheet::Cells> lines = {sheet.titles};
    for (const auto& rows : sheet.parts) lines.insert(lines.end(), rows.begin(), rows.end());
    std::vector<std::string> texts(lines.size());
    for (std::size_t column = 0; column < sheet.titles.size(); ++column) {
        std::size_t width = 0;
        for (const auto& cells : lines) width = std::max(width, charactersIn(cells[column]));
        for (std::size_t line = 0; line < lines.size(); ++line) {
            const std::string& cell = lines[line][column];
            const std::string padding(width - charactersIn(cell), ' ');
            texts[line] += (sheet.numeric[column] ? padding + cell : cell + padding) + "  ";
        }
    }
    for (std::string& text : texts) text.erase(text.find_last_not_of(' ') + 1);
    return join(texts, "\n") + "\n";
}

Json jsonOf(std::monostate) { return nullptr; }

Json jsonOf(double number) {
    const bool whole = std::abs(number) < 1e15 && number == std::floor(number);
    return whole ? Json(static_cast<std::int64_t>(number)) : Json(number);
}

Json jsonOf(const Timing& timing) {
    return {{"median", timing.median}, {"low", timing.low}, {"high", timing.high}, {"runs", timing.runs}};
}

Json jsonOf(const auto& value) { return value; }

Json objectOf(const Row& row) {
    Json object = Json::object();
    for (const Figure& figure : row)
        if (!figure.key.empty())
            object[figure.key] = std::visit([](const auto& value) { return jsonOf(value); }, figure.value);
    return object;
}

/// Named fields, in the order in which they first occur on any line.
class CsvLines {
public:
    using Line = std::map<std::string, std::string>;

    void add(Line& line, const Row& row) {
        for (const auto& [key, title, value, unit] : row) {
            if (key.empty()) continue;
            if (const auto* flag = std::get_if<bool>(&value)) set(line, key, *flag ? "true" : "false");
            if (const auto* number = std::get_if<double>(&value)) set(line, key, formatNumber(*number));
            if (const auto* text = std::get_if<std::string>(&value)) set(line, key, csvText(*text));
            if (const auto* timing = std::get_if<Timing>(&value)) {
                set(line, key, formatNumber(timing->median));
                set(line, key + "_low", formatNumber(timing->low));
                set(line, key + "_high", formatNumber(timing->high));
            }
        }
    }

    std::string text(std::vector<Line> lines) const {
        std::string csv = csvRow(keys_);
        for (Line& line : lines) {
            std::vector<std::string> fields;
            fields.reserve(keys_.size());
            for (const std::string& key : keys_) fields.push_back(line[key]);
            csv += csvRow(fields);
        }
        return csv;
    }

private:
    void set(Line& line, const std::string& key, std::string field) {
        if (!std::ranges::contains(keys_, key)) keys_.push_back(key);
        line[key] = std::move(field);
    }

    std::vector<std::string> keys_;
};

}  // namespace

std::vector<Sheet> sheetsOf(const Report& report) {
    std::vector<Sheet> sheets;
    for (const Table& table : report.tables) {
        if (table.rows.empty()) continue;
        Sheet::Cells titles;
        for (const Figure& figure : shownOf(table.rows.front())) titles.push_back(figure.title);
        if (sheets.empty() || sheets.back().titles != titles)
            sheets.push_back({titles, std::vector<bool>(titles.size())});

        Sheet& sheet = sheets.back();
        auto& rows = sheet.parts.emplace_back();
        for (const Row& row : table.rows) {
            Sheet::Cells& cells = rows.emplace_back();
            for (const Figure& figure : shownOf(row)) {
                if (std::holds_alternative<double>(figure.value) || std::holds_alternative<Timing>(figure.value))
                    sheet.numeric[cells.size()] = true;
                cells.push_back(display(figure));
            }
        }
    }
    return sheets;
}

std::string toText(const Report& report) {
    std::vector<std::string> blocks = {(report.subject.empty() ? "" : report.subject + "\n") + report.machine + "\n"};
    for (const Sheet& sheet : sheetsOf(report)) blocks.push_back(toText(sheet));
    if (!report.findings.empty()) blocks.push_back(join(report.findings, "\n") + "\n");
    return join(blocks, "\n");
}

std::string toJson(const Report& report) {
    Json json = {{"version", kFormatVersion}, {"report", report.kind}, {"setting", objectOf(report.setting)}};
    for (const Table& table : report.tables) {
        json[table.key] = Json::array();
        for (const Row& row : table.rows) json[table.key].push_back(objectOf(row));
    }
    json["summary"] = objectOf(report.summary);
    json["findings"] = report.findings;
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string toCsv(const Report& report) {
    CsvLines csv;
    std::vector<CsvLines::Line> lines;
    for (const Table& table : report.tables) {
        for (const Row& row : table.rows) {
            csv.add(lines.emplace_back(), {{.key = "table", .value = table.key}});
            csv.add(lines.back(), row);
        }
    }
    for (CsvLines::Line& line : lines) {
        csv.add(line, report.summary);
        csv.add(line, report.setting);
    }
    return csv.text(std::move(lines));
}

}  // namespace warplight
