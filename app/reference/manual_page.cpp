#include <optional>
#include <utility>

#include "app/engine/presets.h"
#include "app/engine/step_text.h"
#include "app/files/atomic_file.h"
#include "app/filters/catalog.h"
#include "app/reference/examples.h"
#include "app/reference/reference.h"
#include "app/text.h"

namespace warplight {
namespace {

constexpr std::string_view kIntroduction =
    R"(<!-- Made from the catalog. To renew it: ./run filters --docs docs --overwrite -->

# Filters

Every filter runs on the GPU and on the CPU, for grey and RGB with or without alpha, at 8 bits, 16 bits and float.
Give each step with `-f`; a parameter that you leave out has its default. `warplight filters` lists the same in the
terminal, and `warplight filters --json` for scripts.

    warplight apply in.tif out.tif -f median -f clahe:clip=3,tiles=8x16
    warplight apply page.jpg page.png --preset scan

Black and white are the image's own levels, such as 0 and 4095 for 12-bit data, so a setting means the same at every
depth. NaN and infinity stay where they are, and never spread.

The two back ends agree within one level, or for float within 1e-5 of the data's range or magnitude, unless a filter
says otherwise. The pictures show the built-in sample, whole or in part, before and after.
)";

std::string code(std::string_view text) { return "`" + std::string(text) + "`"; }

std::string link(std::string_view id) { return "[" + std::string(id) + "](#" + std::string(id) + ")"; }

std::string row(std::initializer_list<std::string_view> cells) { return "| " + join(cells, " | ") + " |\n"; }

std::string contents() {
    std::vector<std::pair<std::string_view, std::vector<std::string>>> groups;
    const auto add = [&](std::string_view group, std::string_view id) {
        if (groups.empty() || groups.back().first != group) groups.push_back({group, {}});
        groups.back().second.push_back(link(id));
    };
    for (const Filter& filter : catalog()) add(titleOf(filter.family), filter.id);
    for (const Preset& preset : presets()) add("Presets", preset.id);

    std::string table = "\n| Family | Filters |\n|---|---|\n";
    for (const auto& [group, links] : groups) table += row({group, join(links, ", ")});
    return table;
}

std::string heading(std::string_view id, std::string_view title, std::string_view help) {
    return std::string("\n### ").append(id).append("\n\n**").append(title).append(".** ").append(help) + "\n";
}

std::string parameterTable(const Filter& filter) {
    if (filter.parameters.empty()) return {};
    std::string table = "\n| Parameter | Default | Takes | Meaning |\n|---|---|---|---|\n";
    for (const Parameter& parameter : filter.parameters)
        table += row({code(keyOf(parameter)), code(formatValue(parameter, initialValue(parameter))),
                      allowedValues(parameter), helpOf(parameter)});
    return table;
}

std::string agreement(const Tolerance& tolerance) {
    if (tolerance.reason.empty()) {
        if (tolerance.u8 > 0) return {};
        const bool always = tolerance.u16 == 0 && tolerance.f32 == 0;
        return always ? "\nThe back ends agree exactly.\n" : "\nAt 8 bits the back ends agree exactly.\n";
    }
    std::string text = "\nThe back ends may differ by " + formatNumber(tolerance.u8) + " at 8 bits, " +
                       formatNumber(tolerance.u16) + " at 16 bits, and " + formatNumber(tolerance.f32) +
                       " of the range in float";
    if (tolerance.outliers > 0) text += ", and by more in " + formatNumber(tolerance.outliers) + " of all pixels";
    const std::string_view reason = tolerance.reason;
    return text.append(". ").append(reason) + (reason.ends_with('.') ? "\n" : ".\n");
}

std::string illustration(std::string_view id) {
    const Example example = exampleOf(id);
    std::string text = "\n   ";
    for (const Step& step : example.recipe) text += " -f " + formatStep(step);
    return text + "\n\n![Before](filters/" + example.before + ") ![After](filters/" + example.after + ")\n";
}

}  // namespace

std::string catalogAsMarkdown() {
    std::string page = std::string(kIntroduction) + contents();
    std::optional<Family> family;
    for (const Filter& filter : catalog()) {
        if (std::exchange(family, filter.family) != filter.family)
            page.append("\n## ").append(titleOf(filter.family)) += '\n';
        page += heading(filter.id, filter.title, filter.help) + parameterTable(filter) + agreement(filter.tolerance) +
                illustration(filter.id);
    }
    page +=
        "\n## Presets\n\nA preset is a ready recipe: `--preset NAME` stands for the steps below, and `-f` adds more.\n";
    for (const Preset& preset : presets())
        page += heading(preset.id, preset.title, preset.help) + illustration(preset.id);
    return page;
}

void writeManualPage(const std::filesystem::path& folder, bool overwrite) {
    std::filesystem::create_directories(folder / "filters");
    writeFile(folder / "filters.md", catalogAsMarkdown(), overwrite);
    writeExamples(folder / "filters", overwrite);
}

}  // namespace warplight
