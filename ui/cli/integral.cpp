#include <algorithm>
#include <memory>

#include <CLI/CLI.hpp>

#include "app/engine/step_text.h"
#include "app/engine/transfer.h"
#include "app/files/atomic_file.h"
#include "app/files/numpy.h"
#include "app/image/integral_table.h"
#include "app/text.h"
#include "gpu/runtime/error.h"
#include "ui/cli/commands.h"
#include "ui/cli/options.h"

namespace warplight::cli {
namespace {

struct Request {
    std::string input;
    std::string output;
    bool squared = false;
    bool overwrite = false;
    BackendOptions backend;
};

std::string headerFor(const Header& input, const std::string& name) {
    const Format& format = input.pages.front().format;
    if (!std::ranges::all_of(input.pages, [&](const PageHeader& page) { return page.format == format; }))
        throw Error(name +
                    ": its pages differ in size or type, so their tables do not fit one array; save the page "
                    "that you need as a file of its own");

    std::vector<std::size_t> shape = {format.height + std::size_t{1}, format.width + std::size_t{1}};
    if (format.channels > 1) shape.push_back(format.channels);
    if (input.pages.size() > 1) shape.insert(shape.begin(), input.pages.size());
    return numpyHeader(format.sample == Sample::F32 ? "<f8" : "<u8", shape);
}

/// Changes `backend` to the CPU if the GPU's memory is too small and it may.
IntegralTable tableOf(const Image& image, Summand summand, BackendChoice& backend) {
    if (backend.device == nullptr) return {image, summand};
    try {
        const gpu::Stream stream(*backend.device);
        return {upload(image, stream), summand, stream};
    } catch (const gpu::OutOfMemory& error) {
        if (!backend.mayFallBack) throw;
        backend = {.whyCpu = error.what()};
        return {image, summand};
    }
}

void writeIntegral(const Request& request) {
    if (lowerCase(std::filesystem::path(request.output).extension().string()) != ".npy")
        throw UsageError(request.output +
                         ": the table is a NumPy file, so its name must end in .npy; for a picture "
                         "of it, use 'warplight apply IN OUT -f integral'");
    checkWritable(request.output, request.overwrite);

    const Document document = readDocument(request.input);
    const Header header = headerOf(document);
    BackendChoice backend = chooseBackend(request.backend, {parseStep("integral")}, header);

    AtomicFile file(request.output, request.overwrite);
    file.write(headerFor(header, request.input));
    for (const Page& page : document.pages) {
        const IntegralTable table = tableOf(page.image, request.squared ? Summand::Square : Summand::Sample, backend);
        file.write({reinterpret_cast<const char*>(table.words().data()), table.words().size_bytes()});
    }
    file.commit();

    if (document.pages.size() > 1)
        printNote("the first axis is the " + std::to_string(document.pages.size()) + " pages");
    if (!std::ranges::all_of(document.pages, [](const Page& page) { return page.image.content.finite; }))
        printNote("NaN and infinity were counted as 0");
    printNote("summed on " + backend.description());
}

}  // namespace

void addIntegral(CLI::App& app) {
    const auto request = std::make_shared<Request>();
    CLI::App& command = *app.add_subcommand("integral", "Write an image's integral table as a NumPy file");
    command.add_option("IN", request->input, "The image to read")->type_name("")->required();
    command.add_option("OUT", request->output, "The .npy file to write")->type_name("")->required();
    command.add_flag("--squared", request->squared, "Sum the squares of the samples");
    command.add_flag("--overwrite", request->overwrite, "Replace an existing file");
    addBackendOptions(command, request->backend);
    command.footer(
        "Entry [y, x] is the sum of the pixels above row y and left of column x, so the\n"
        "table is (height + 1) x (width + 1). Colour or alpha adds a last axis, and a\n"
        "stack a first one. Entries are uint64, and exact, or float64 for a float image.\n\n"
        "Example:\n"
        "  warplight integral scan.png table.npy");
    command.callback([request] { writeIntegral(*request); });
}

}  // namespace warplight::cli
