#include "ui/cli/options.h"

#include <algorithm>
#include <format>
#include <iostream>

#include <CLI/CLI.hpp>

#include "app/engine/presets.h"
#include "app/engine/recipe_file.h"
#include "app/engine/step_text.h"
#include "app/error.h"
#include "app/text.h"

namespace warplight::cli {
namespace {

using Text = const std::string&;

/// `words` are in the order of the enumerators.
template <class Enum>
void addChoice(CLI::App& command, std::string_view name, const std::vector<std::string_view>& words,
               std::string_view help, Enum& target) {
    const auto parse = [=, &target](Text text) {
        const Value word = parseValue(Choice{.key = name, .options = words}, text);
        target = static_cast<Enum>(std::ranges::find(words, std::get<std::string>(word)) - words.begin());
    };
    command.add_option_function<std::string>(std::string(name), parse, std::string(help))->type_name(join(words, "|"));
}

Levels parseRange(Text text) {
    const std::vector<std::string_view> ends = split(text, ':');
    const auto black = parseNumber(ends.front());
    const auto white = parseNumber(ends.back());
    if (ends.size() != 2 || !black || !white || *black >= *white)
        throw UsageError(
            std::format("--range must be BLACK:WHITE with black below white, such as 0:4095, not '{}'", text));
    return {*black, *white};
}

}  // namespace

CLI::Option* addWholeNumber(CLI::App& command, std::string_view name, Range range, std::string_view help,
                            const std::function<void(int)>& set) {
    const Number number{.key = name, .range = range, .whole = true};
    const auto parse = [=](Text text) { set(static_cast<int>(std::get<double>(parseValue(number, text)))); };
    return command.add_option_function<std::string>(std::string(name), parse, std::string(help));
}

void addStepOptions(CLI::App& command, Recipe& recipe) {
    const auto addStep = [&](Text text) { recipe.push_back(parseStep(text)); };
    const auto addPreset = [&](Text id) { std::ranges::copy(findPreset(id).recipe(), std::back_inserter(recipe)); };
    const auto load = [&](Text path) { recipe = readRecipe(path); };
    CLI::Option* steps = command.add_option_function<std::string>(
        "-f,--filter", addStep, "A step, such as gaussian:sigma=3; repeat it for more. `warplight filters` lists them");
    steps->type_name("STEP")->trigger_on_parse();
    CLI::Option* presets = command.add_option_function<std::string>(
        "--preset", addPreset, "Ready steps, such as scan or denoise; they take their place among those of -f");
    presets->type_name("NAME")->trigger_on_parse();
    command.add_option_function<std::string>("--recipe", load, "Steps from a JSON file")
        ->type_name("FILE")
        ->excludes(steps, presets);
}

void addBackendOptions(CLI::App& command, BackendOptions& options) {
    addChoice(command, "--backend", {"auto", "cuda", "cpu"}, "Where the steps run (default: auto)", options.backend);
    addDeviceOptions(command, options);
}

void addDeviceOptions(CLI::App& command, BackendOptions& options) {
    addWholeNumber(command, "--device", {0, 1023}, "The GPU, as `warplight devices` numbers them", [&](int index) {
        options.device = index;
    })->type_name("N");
    addWholeNumber(command, "--gpu-memory", {1, 1e7}, "The most GPU memory to use for images", [&](int mebibytes) {
        options.gpuMemory = static_cast<std::size_t>(mebibytes) << 20U;
    })->type_name("MIB");
}

void addReadOptions(CLI::App& command, ReadOptions& options) {
    const auto set = [&](Text text) { options.range = parseRange(text); };
    command.add_option_function<std::string>("--range", set, "The sample values of black and white, such as 0:4095")
        ->type_name("BLACK:WHITE");
}

void addWriteOptions(CLI::App& command, WriteOptions& options) {
    const std::string qualityHelp = std::format("Of JPEG and lossy WebP (default: {})", kDefaultQuality);
    addWholeNumber(command, "--quality", {1, 100}, qualityHelp, [&](int quality) {
        options.quality = quality;
    })->type_name("1..100");
    addChoice(command, "--strip", {"none", "gps", "all"}, "Remove the location, or all personal metadata",
              options.strip);
    command.add_flag("--overwrite", options.overwrite, "Replace existing files");
}

void printNote(std::string_view note) {
    // A pasted value or a file's name may hold line breaks, or a terminal's control codes.
    std::string line = std::format("warplight: {}", note);
    std::ranges::replace_if(line, [](unsigned char letter) { return letter < ' '; }, ' ');
    std::cerr << line + '\n';
}

}  // namespace warplight::cli
