#include <nlohmann/json.hpp>

#include "app/engine/presets.h"
#include "app/engine/recipe_file.h"
#include "app/filters/catalog.h"
#include "app/reference/reference.h"

namespace warplight {
namespace {

using Json = nlohmann::ordered_json;

void addDetails(Json& json, const Number& number) {
    json["type"] = number.whole ? "integer" : "number";
    const auto typed = [&](double value) {
        return number.whole ? Json(static_cast<std::int64_t>(value)) : Json(value);
    };
    if (number.initial) json["default"] = typed(*number.initial);
    json["minimum"] = typed(number.range.least);
    json["maximum"] = typed(number.range.most);
    if (!number.word.empty()) json["words"] = Json::array({number.word});
}

void addDetails(Json& json, const Toggle& toggle) {
    json["type"] = "boolean";
    json["default"] = toggle.initial;
}

void addDetails(Json& json, const Choice& choice) {
    json["type"] = "choice";
    json["words"] = choice.options;
}

void addDetails(Json& json, const GridSize& size) {
    json["type"] = "grid";
    json["minimum"] = 1;
    json["maximum"] = size.most;
}

void addDetails(Json& json, const Kernel& kernel) {
    json["type"] = "kernel";
    json["largest_side"] = kernel.largestSide;
    for (const auto& [name, matrix] : kernel.named) json["words"].push_back(name);
}

Json jsonOf(const Parameter& parameter) {
    Json json = {{"key", keyOf(parameter)},
                 {"help", helpOf(parameter)},
                 {"allowed", allowedValues(parameter)},
                 {"default", formatValue(parameter, initialValue(parameter))}};
    std::visit([&](const auto& kind) { addDetails(json, kind); }, parameter);
    return json;
}

Json jsonOf(const Filter& filter) {
    Json parameters = Json::array();
    for (const Parameter& parameter : filter.parameters) parameters.push_back(jsonOf(parameter));
    const auto& [u8, u16, f32, outliers, reason] = filter.tolerance;
    return {{"id", filter.id},
            {"title", filter.title},
            {"family", titleOf(filter.family)},
            {"help", filter.help},
            {"parameters", parameters},
            {"tolerance", {{"8", u8}, {"16", u16}, {"float", f32}, {"outliers", outliers}, {"reason", reason}}}};
}

Json jsonOf(const Preset& preset) {
    return {{"id", preset.id},
            {"title", preset.title},
            {"help", preset.help},
            {"recipe", Json::parse(formatRecipe(preset.recipe()))}};
}

}  // namespace

std::string catalogAsJson() {
    Json json;
    for (const Filter& filter : catalog()) json["filters"].push_back(jsonOf(filter));
    for (const Preset& preset : presets()) json["presets"].push_back(jsonOf(preset));
    return json.dump(2) + "\n";
}

std::string entryAsJson(std::string_view id) {
    return (isPreset(id) ? jsonOf(findPreset(id)) : jsonOf(findFilter(id))).dump(2) + "\n";
}

}  // namespace warplight
