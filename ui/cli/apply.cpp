#include <future>
#include <memory>

#include <CLI/CLI.hpp>

#include "app/files/atomic_file.h"
#include "app/files/limits.h"
#include "ui/cli/commands.h"
#include "ui/cli/options.h"

namespace warplight::cli {
namespace {

struct Request {
    std::string input;
    std::string output;
    Recipe recipe;
    BackendOptions backend;
    ReadOptions reading;
    WriteOptions writing;
};

void checkOutput(const Request& request, const Header& result) {
    for (const auto& path : planWrite(result, request.output, request.writing).paths)
        checkWritable(path, request.writing.overwrite);
    try {
        checkLimits(result);
    } catch (const Error& error) {
        throw Error("cannot make " + request.output + ": " + error.what());
    }
}

void apply(const Request& request) {
    // Whatever can be refused is refused before the work.
    writableFormatOf(request.output);
    const Header header = readHeader(request.input);
    checkOutput(request, headerAfter(request.recipe, header));

    auto backend =
        std::async(std::launch::async, [&] { return chooseBackend(request.backend, request.recipe, header); });
    Document source = readDocument(request.input, request.reading);
    const auto [result, ranOn] = runRecipe(request.recipe, std::move(source), backend.get());

    const auto [paths, notes] = writeDocument(result, request.output, request.writing);
    for (const std::string& note : notes) printNote(note);
    if (paths.size() > 1) printNote("wrote " + paths.front().string() + " to " + paths.back().string());
    if (!request.recipe.empty()) printNote("filtered on " + ranOn.description());
}

}  // namespace

void addApply(CLI::App& app) {
    const auto request = std::make_shared<Request>();
    CLI::App& command = *app.add_subcommand("apply", "Filter or convert one file");
    command.add_option("IN", request->input, "The image to read")->type_name("")->required();
    command.add_option("OUT", request->output, "The file to write; its extension picks the format")
        ->type_name("")
        ->required();
    addStepOptions(command, request->recipe);
    addBackendOptions(command, request->backend);
    addReadOptions(command, request->reading);
    addWriteOptions(command, request->writing);
    command.footer(
        "Examples:\n"
        "  warplight apply photo.jpg soft.jpg -f gaussian:sigma=3\n"
        "  warplight apply cells.tif clear.tif -f median -f clahe:clip=2,tiles=8\n"
        "  warplight apply photo.heic photo.jpg --strip gps");
    command.callback([request] { apply(*request); });
}

}  // namespace warplight::cli
