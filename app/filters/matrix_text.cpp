#include "app/filters/matrix_text.h"

#include <QRegularExpression>
#include <QStringList>
#include <cmath>
#include <format>

#include "app/error.h"
#include "app/text.h"

namespace warplight {
namespace {

QRegularExpression pattern(const char* text) {
    return QRegularExpression(
        text, QRegularExpression::DotMatchesEverythingOption | QRegularExpression::UseUnicodePropertiesOption);
}

double weightOf(const QString& cell, int row, double factor = 1) {
    constexpr double kLargest = 1e9;
    const auto weight = parseNumber(cell.toStdString());
    if (!weight || std::abs(*weight * factor) > kLargest)
        throw UsageError(std::format("row {}: '{}' is not a number within ±1e9", row, cell.toStdString()));
    return *weight * factor;
}

struct Literal {
    QString cells;
    double factor = 1;
};

/// MATLAB prints a name, and perhaps a common factor, above the cells.
Literal unwrapPrinted(const QString& text) {
    static const auto heading = pattern(R"(^(?:\w+\s*=\s*)?(?:([-+\d.e]+)\s*\*\s*[\r\n])?)");
    const QRegularExpressionMatch match = heading.match(text);
    return {text.mid(match.capturedEnd()), match.hasCaptured(1) ? weightOf(match.captured(1), 1) : 1};
}

/// Takes the cells out of code such as `k = np.array([[1, 2], [3, 4]], dtype=float) / 10` or `1/9 * [1 1; 1 1];`.
Literal unwrap(const QString& text) {
    static const auto code =
        pattern(R"(^(?:\w+\s*=\s*)?(?:\(?([-+\d.e]+(?:\s*/\s*[\d.e]+)?)\)?\s*\.?\*\s*)?(?:[\w.]+\(\s*)?)"
                R"((\[.*\])(?:\s*,[\w\s.=,'"]*)?\s*\)?\s*(?:\.?([*/])\s*([-+\d.e]+))?\s*;?$)");
    const QRegularExpressionMatch match = code.match(text);
    if (!match.hasMatch()) return unwrapPrinted(text);

    double factor = match.hasCaptured(1) ? weightOf(match.captured(1), 1) : 1;
    if (match.hasCaptured(3)) factor *= weightOf((match.captured(3) == "/" ? "1/" : "") + match.captured(4), 1);
    QString cells = match.captured(2);
    // With a bracket around each row, line breaks are only NumPy's wrapping.
    static const auto rowBreak = pattern(R"(\]\s*,?\s*\[)");
    if (cells.contains(rowBreak)) cells = cells.simplified().replace(rowBreak, ";");
    return {cells.remove('[').remove(']').replace('\t', ' ').replace(',', ", "), factor};
}

/// Spreadsheets separate cells by tabs, or by semicolons where the comma is the decimal sign.
std::vector<QStringList> cellsOf(const QString& text) {
    static const auto lineBreak = pattern(R"([\r\n]+)");
    static const auto innerSemicolon = pattern(R"(;[^\S\r\n]*\S)");
    static const auto digitsAroundComma = pattern(R"(\d,\d)");
    static const auto spaceBetweenCells = pattern(R"(\d[^\S\r\n]+[-+\d])");
    static const auto onlyPairs = pattern(R"(^(?:[-+]?\d++,\d++(?:[;\r\n]\s*+|$))+$)");
    static const auto rowBreak = pattern(R"([;\r\n])");
    static const auto cellBreak = pattern(R"([\s,]+)");

    QString plain = text;
    if (text.contains(lineBreak) && text.contains(innerSemicolon) && !text.contains(spaceBetweenCells))
        plain.replace(';', '\t');
    if (plain.contains('\t')) {
        static const auto decimalComma = pattern(R"((?<=^|\s)([-+\x{2212}]?\d+),(\d+(?:e[-+]?\d+)?)(?=\s|$))");
        plain.replace(decimalComma, R"(\1.\2)");
    } else if (plain.contains(onlyPairs)) {
        throw UsageError(
            "these commas could be decimal signs; write decimals with a point, or a space after each comma");
    } else if (plain.contains(digitsAroundComma) && plain.contains(spaceBetweenCells)) {
        throw UsageError("commas and spaces both separate numbers here; write decimals with a point");
    }

    static const auto emptyCell = pattern(R"([^\s,][ ]*(,[ ]*,|\t[ ]*\t)[ \t,]*[^\s,])");
    std::vector<QStringList> rows;
    for (const QString& line : plain.split(rowBreak)) {
        if (line.contains(emptyCell))
            throw UsageError(std::format("row {} has an empty cell; write 0", rows.size() + 1));
        if (const QStringList cells = line.split(cellBreak, Qt::SkipEmptyParts); !cells.empty()) rows.push_back(cells);
    }
    return rows;
}

}  // namespace

Matrix parseMatrix(std::string_view text) {
    const auto [cells, factor] =
        unwrap(QString::fromUtf8(text).trimmed().toLower().remove('"').replace('{', '[').replace('}', ']'));
    const std::vector<QStringList> rows = cellsOf(cells);
    if (rows.empty()) throw UsageError("the matrix is empty");

    Matrix matrix{.width = static_cast<int>(rows.front().size())};
    for (const QStringList& row : rows) {
        ++matrix.height;
        for (const QString& cell : row) matrix.weights.push_back(weightOf(cell, matrix.height, factor));
        if (row.size() != matrix.width)
            throw UsageError(
                std::format("row {} has {} numbers, but row 1 has {}", matrix.height, row.size(), matrix.width));
    }
    return matrix;
}

std::string formatMatrix(const Matrix& matrix) {
    std::string text;
    for (int y = 0; y < matrix.height; ++y)
        for (int x = 0; x < matrix.width; ++x)
            text += (x > 0 ? " " : y > 0 ? "; " : "") + formatNumber(matrix.at(x, y));
    return text;
}

}  // namespace warplight
