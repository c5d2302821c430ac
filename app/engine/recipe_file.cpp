#include "app/engine/recipe_file.h"

#include <QFile>
#include <QTextStream>
#include <format>
#include <set>

#include <nlohmann/json.hpp>

#include "app/engine/step_text.h"
#include "app/error.h"
#include "app/files/atomic_file.h"
#include "app/filters/catalog.h"
#include "app/text.h"

namespace warplight {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kVersion = 1;
constexpr int kDeepestNesting = 8;
constexpr qint64 kLongestRecipe = 16 << 20;

Json parseJson(std::string_view text) {
    // The parser would silently keep the last of two equal keys.
    std::vector<std::set<std::string>> keysOfOpenObjects;
    const auto check = [&](int depth, Json::parse_event_t event, const Json& parsed) {
        if (depth > kDeepestNesting) throw UsageError("it is nested too deeply to be a recipe");
        if (event == Json::parse_event_t::object_start) keysOfOpenObjects.emplace_back();
        if (event == Json::parse_event_t::object_end) keysOfOpenObjects.pop_back();
        if (event == Json::parse_event_t::key && !keysOfOpenObjects.back().insert(parsed.get<std::string>()).second)
            throw UsageError(std::format("the key {} is given twice", parsed.dump()));
        return true;
    };
    try {
        return Json::parse(text, check, /*allow_exceptions=*/true, /*ignore_comments=*/true);
    } catch (const Json::exception& error) {
        const std::string_view message = error.what();
        throw UsageError(std::format("it is not valid JSON: {}", message.substr(message.find(' ') + 1)));
    }
}

std::string textOf(const Json& value) { return value.is_string() ? value.get<std::string>() : value.dump(); }

Step stepFrom(const Json& object) {
    if (!object.contains("filter")) throw UsageError(R"(it names no filter; write it like {"filter": "gaussian"})");
    Step step(findFilter(lowerCase(trim(textOf(object["filter"])))));
    for (const auto& [key, value] : object.items()) {
        if (key == "bypassed") {
            step.bypassed = std::get<bool>(parseValue(Toggle{.key = key}, textOf(value)));
        } else if (key != "filter") {
            setParameter(step, key, textOf(value));
        }
    }
    if (step.filter->check != nullptr && !step.bypassed) step.filter->check(step.values);
    return step;
}

std::string jsonOf(const Step& step) {
    std::string text = std::format(R"({{"filter": "{}")", step.filter->id);
    for (const Parameter& parameter : step.filter->parameters) {
        const Value& value = step.values[keyOf(parameter)];
        const std::string_view quote =
            std::holds_alternative<double>(value) || std::holds_alternative<bool>(value) ? "" : "\"";
        text += std::format(R"(, "{0}": {1}{2}{1})", keyOf(parameter), quote, formatValue(parameter, value));
    }
    return text + (step.bypassed ? R"(, "bypassed": true})" : "}");
}

}  // namespace

Recipe parseRecipe(std::string_view json) {
    const Json root = parseJson(json);
    const auto misshapen = [](std::string_view fault) {
        return UsageError(std::format(R"({}; a recipe is {{"version": {}, "steps": [...]}})", fault, kVersion));
    };
    if (!root.contains("version")) throw misshapen("it has no version");
    if (parseNumber(textOf(root["version"])) != kVersion)
        throw UsageError(
            std::format("version {} is unknown; this Warplight reads version {}", root["version"].dump(), kVersion));
    for (const auto& [key, value] : root.items())
        if (key != "version" && key != "steps") throw misshapen(std::format("the key '{}' is unknown", key));
    if (!root.contains("steps") || !root["steps"].is_array()) throw misshapen("it has no list of steps");

    Recipe recipe;
    try {
        for (const Json& step : root["steps"]) recipe.push_back(stepFrom(step));
    } catch (const UsageError& error) {
        throw UsageError(std::format("step {}: {}", recipe.size() + 1, error.what()));
    }
    return recipe;
}

std::string formatRecipe(const Recipe& recipe) {
    std::vector<std::string> lines;
    for (const Step& step : recipe) lines.push_back("\n    " + jsonOf(step));
    return std::format("{{\n  \"version\": {},\n  \"steps\": [{}\n  ]\n}}\n", kVersion, join(lines, ","));
}

Recipe readRecipe(const std::filesystem::path& path) {
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        throw Error(std::format("cannot read {}: {}", path.string(), file.errorString().toStdString()));
    try {
        return parseRecipe(QTextStream(&file).read(kLongestRecipe).toStdString());  // Heeds a byte-order mark.
    } catch (const UsageError& error) {
        throw UsageError(std::format("{}: {}", path.string(), error.what()));
    }
}

void writeRecipe(const Recipe& recipe, const std::filesystem::path& path, bool overwrite) {
    writeFile(path, formatRecipe(recipe), overwrite);
}

}  // namespace warplight
