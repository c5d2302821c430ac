#include <filesystem>
#include <iostream>

#include <CLI/CLI.hpp>

#include "app/error.h"
#include "ui/cli/commands.h"
#include "ui/window/open_window.h"

namespace {

constexpr int kFailed = 1;
constexpr int kWrongUsage = 2;

int fail(const std::exception& error, int exitCode) {
    std::cerr << "warplight: " << error.what() << '\n';
    return exitCode;
}

int run(int argc, char** argv) {
    using namespace warplight;
    CLI::App app("Filters images on the GPU. Without a command, opens the window.", "warplight");
    app.set_version_flag("--version", "Warplight " WARPLIGHT_VERSION);
    app.require_subcommand(0, 1);
    std::filesystem::path path;
    app.add_option("path", path, "An image or a folder to open in the window");

    // apply, integral
    cli::addApply(app);
    cli::addIntegral(app);

    // batch
    cli::addBatch(app);

    // compare, devices
    cli::addCompare(app);
    cli::addDevices(app);

    // filters
    cli::addFilters(app);

    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        return app.exit(request);
    }
    return app.get_subcommands().empty() ? openWindow(argv[0], path) : 0;
}

}  // namespace

int main(int argc, char** argv) {
    try {
        return run(argc, argv);
    } catch (const CLI::RuntimeError& reported) {
        return reported.get_exit_code();
    } catch (const CLI::ParseError& error) {
        return fail(error, kWrongUsage);
    } catch (const warplight::UsageError& error) {
        return fail(error, kWrongUsage);
    } catch (const std::exception& error) {
        return fail(error, kFailed);
    }
}
