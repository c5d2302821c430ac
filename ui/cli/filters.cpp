#include <iostream>
#include <memory>

#include <CLI/CLI.hpp>

#include "app/reference/reference.h"
#include "app/text.h"
#include "ui/cli/commands.h"

namespace warplight::cli {
namespace {

struct Request {
    std::string name;
    std::string docs;
    bool json = false;
    bool overwrite = false;
};

void describe(const Request& request) {
    if (!request.docs.empty()) return writeManualPage(request.docs, request.overwrite);
    if (const std::string id = lowerCase(trim(request.name)); id.empty()) {
        std::cout << (request.json ? catalogAsJson() : catalogAsText());
    } else {
        std::cout << (request.json ? entryAsJson(id) : entryAsText(id));
    }
}

}  // namespace

void addFilters(CLI::App& app) {
    const auto request = std::make_shared<Request>();
    CLI::App& command = *app.add_subcommand("filters", "List the filters and presets, or explain one");
    CLI::Option* name = command.add_option("NAME", request->name, "A filter or preset")->type_name("");
    CLI::Option* json = command.add_flag("--json", request->json, "Print JSON");
    CLI::Option* docs = command.add_option("--docs", request->docs, "Write the illustrated reference, filters.md")
                            ->type_name("FOLDER")
                            ->excludes(name, json);
    command.add_flag("--overwrite", request->overwrite, "Replace existing files")->needs(docs);
    command.footer(
        "Examples:\n"
        "  warplight filters clahe\n"
        "  warplight filters --json");
    command.callback([request] { describe(*request); });
}

}  // namespace warplight::cli
