#include "app/csv.h"

#include "app/text.h"

namespace warplight {

std::string csvText(std::string_view text) {
    const bool likeAFormula = text.find_first_of("=+-@\t\r") == 0;
    // Spreadsheets in many languages split at semicolons.
    if (!likeAFormula && text.find_first_of("\",;\t\r\n") == std::string_view::npos) return std::string(text);
    return (likeAFormula ? "\"'" : "\"") + join(split(text, '"'), "\"\"") + '"';
}

std::string csvRow(std::span<const std::string> fields) { return join(fields, ",") + '\n'; }

}  // namespace warplight
