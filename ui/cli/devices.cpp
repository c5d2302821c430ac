#include <iostream>
#include <memory>

#include <CLI/CLI.hpp>

#include "app/compare/machine.h"
#include "ui/cli/commands.h"

namespace warplight::cli {

void addDevices(CLI::App& app) {
    const auto json = std::make_shared<bool>();
    CLI::App& command = *app.add_subcommand("devices", "List the GPUs with their measured speeds, and the CPU");
    command.add_flag("--json", *json, "Print JSON");
    command.callback([json] {
        const Report report = reportOf(measureDevices());
        std::cout << (*json ? toJson(report) : toText(report));
    });
}

}  // namespace warplight::cli
