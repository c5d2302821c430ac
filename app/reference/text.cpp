#include "app/text.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "app/engine/presets.h"
#include "app/engine/step_text.h"
#include "app/filters/catalog.h"
#include "app/reference/reference.h"

namespace warplight {
namespace {

constexpr std::size_t kLineWidth = 100;
constexpr std::size_t kNameWidth = 19;

/// A name, and beside it a paragraph that is broken into lines.
std::string item(std::string_view name, std::string_view paragraph, std::size_t indent = kNameWidth) {
    std::string text;
    std::string line = name.empty() ? "" : "  " + std::string(name) + " ";
    line.resize(std::max(line.size(), indent), ' ');
    for (const std::string_view word : split(paragraph, ' ')) {
        if (line.size() > indent && line.size() + word.size() > kLineWidth) {
            line.back() = '\n';
            text += std::exchange(line, std::string(indent, ' '));
        }
        line.append(word) += ' ';
    }
    line.back() = '\n';
    return text + line;
}

std::string defaultOf(const Parameter& parameter) { return formatValue(parameter, initialValue(parameter)); }

std::string summaryOf(const Filter& filter) {
    std::vector<std::string> defaults;
    defaults.reserve(filter.parameters.size());
    for (const Parameter& parameter : filter.parameters)
        defaults.push_back(std::string(keyOf(parameter)) + "=" + defaultOf(parameter));
    return item(filter.id, filter.help) + (defaults.empty() ? "" : item("", join(defaults, ",")));
}

std::string heading(std::string_view id, std::string_view title, std::string_view help) {
    return std::string(id).append(": ").append(title) + "\n\n" + item("", help, 0);
}

}  // namespace

std::string catalogAsText() {
    std::string text;
    std::optional<Family> family;
    for (const Filter& filter : catalog()) {
        if (std::exchange(family, filter.family) != filter.family)
            text.append(text.empty() ? "" : "\n").append(titleOf(filter.family)) += '\n';
        text += summaryOf(filter);
    }
    text += "\nPresets\n";
    for (const Preset& preset : presets()) text += item(preset.id, preset.help);
    return text +
           "\nUse them as in `-f clahe:clip=3,tiles=4` or `--preset scan`. `warplight filters NAME` explains one.\n";
}

std::string entryAsText(std::string_view id) {
    if (isPreset(id)) {
        const Preset& preset = findPreset(id);
        std::string text = heading(preset.id, preset.title, preset.help) + "\n";
        for (const Step& step : preset.recipe()) text += "  -f " + formatStep(step) + "\n";
        return text;
    }
    const Filter& filter = findFilter(id);
    std::string text = heading(filter.id, filter.title, filter.help);
    for (const Parameter& parameter : filter.parameters)
        text += "\n" + item(keyOf(parameter), helpOf(parameter)) +
                item("", "Takes " + allowedValues(parameter) + "; the default is " + defaultOf(parameter));
    return text;
}

}  // namespace warplight
