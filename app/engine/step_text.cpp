#include "app/engine/step_text.h"

#include <QRegularExpression>
#include <QStringList>
#include <algorithm>
#include <format>
#include <ranges>
#include <set>

#include "app/error.h"
#include "app/filters/catalog.h"
#include "app/text.h"

namespace warplight {
namespace {

std::string parameterList(const Filter& filter) {
    if (filter.parameters.empty()) return "it takes no parameters";
    return "it takes " + join(filter.parameters | std::views::transform(keyOf), ", ");
}

}  // namespace

void setParameter(Step& step, std::string_view key, std::string_view text) {
    const Filter& filter = *step.filter;
    const auto parameter = std::ranges::find(filter.parameters, key, keyOf);
    if (parameter == filter.parameters.end())
        throw UsageError(std::format("{} has no parameter '{}'; {}", filter.id, key, parameterList(filter)));
    try {
        step.values.set(key, parseValue(*parameter, text));
    } catch (const UsageError& error) {
        throw UsageError(std::format("{}: {}", filter.id, error.what()));
    }
}

Step parseStep(std::string_view text) {
    const std::size_t colon = text.find(':');
    Step step(findFilter(lowerCase(trim(text.substr(0, colon)))));
    const QString settings = colon == std::string_view::npos ? "" : QString::fromUtf8(trim(text.substr(colon + 1)));

    // A comma ends a value only before the next key, so that a matrix keeps its own, and NumPy's dtype with them.
    static const QRegularExpression separator(R"(,\s*(?=(?!dtype)[A-Za-z][\w-]*\s*=|$))");
    std::set<std::string> given;
    for (const QString& part : settings.split(separator, Qt::SkipEmptyParts)) {
        const std::string setting = part.toStdString();
        const std::size_t equals = setting.find('=');
        if (equals == std::string::npos)
            throw UsageError(
                std::format("{}: write '{}' as NAME=VALUE; {}", step.filter->id, setting, parameterList(*step.filter)));
        const std::string key = lowerCase(trim(std::string_view(setting).substr(0, equals)));
        if (!given.insert(key).second) throw UsageError(std::format("{}: {} is given twice", step.filter->id, key));
        setParameter(step, key, std::string_view(setting).substr(equals + 1));
    }
    if (step.filter->check != nullptr) step.filter->check(step.values);
    return step;
}

std::string formatStep(const Step& step) {
    std::vector<std::string> settings;
    for (const Parameter& parameter : step.filter->parameters) {
        const Value& value = step.values[keyOf(parameter)];
        if (value != initialValue(parameter))
            settings.push_back(std::format("{}={}", keyOf(parameter), formatValue(parameter, value)));
    }
    return std::string(step.filter->id) + (settings.empty() ? "" : ":") + join(settings, ",");
}

}  // namespace warplight
