#include <QRegularExpression>
#include <csignal>
#include <filesystem>
#include <format>
#include <iostream>

#include <CLI/CLI.hpp>
#include <opencv2/core/utility.hpp>

#include "app/error.h"
#include "app/files/libvips.h"
#include "app/image/thread_pool.h"
#include "app/text.h"
#include "ui/cli/commands.h"
#include "ui/cli/options.h"
#include "ui/window/open_window.h"

namespace {

using namespace warplight;

constexpr int kFailed = 1;
constexpr int kWrongUsage = 2;
constexpr auto kNoMemory = "there is not enough memory for this image";

int fail(std::string_view message, int exitCode) {
    cli::printNote(message);
    return exitCode;
}

std::string versions() {
    return std::format("Warplight {}\nCUDA {}, Qt {}, OpenCV {}, {}", WARPLIGHT_VERSION, gpu::runtimeVersion(),
                       qVersion(), cv::getVersionString(), codecVersions());
}

/// Last first, as CLI11 takes them. An image's name that starts with a dash, as microscopes write them, is no option.
std::vector<std::string> argumentsOf(int argc, char** argv) {
    static const QRegularExpression dashedName("^(?!--[a-z-]+=)-");
    const bool takesPatterns = argc > 1 && argv[1] == std::string_view("batch");
    std::vector<std::string> arguments;
    for (int index = argc - 1; index > 0; --index) {
        const std::string argument = argv[index];
        const bool isImage = !takesPatterns && formatOfName(argument) && dashedName.match(argv[index]).hasMatch();
        arguments.push_back(isImage ? "./" + argument : argument);
    }
    return arguments;
}

[[noreturn]] void refuseCommand(const CLI::App& app, const std::string& word) {
    std::vector<std::string> names;
    for (const CLI::App* command : app.get_subcommands({})) names.push_back(command->get_name());
    throw UsageError(std::format("'{}' is neither a file nor a command; the commands are {}", word, join(names, ", ")));
}

int run(int argc, char** argv) {
    CLI::App app("Filters images on the GPU. Without a command, opens the window.", "warplight");
    app.set_version_flag("--version", versions, "Show the version, and those of the libraries");
    app.get_formatter()->enable_footer_formatting(false);
    app.require_subcommand(0, 1);
    std::string path;
    app.add_option("FILE", path, "An image or a folder to open in the window")->type_name("");

    cli::addApply(app);
    cli::addBatch(app);
    cli::addCompare(app);
    cli::addIntegral(app);
    cli::addFilters(app);
    cli::addDevices(app);
    app.footer(
        "Examples:\n"
        "  warplight photo.jpg\n"
        "  warplight apply photo.jpg soft.jpg -f gaussian:sigma=3\n"
        "  warplight batch photos sharp -f unsharp --recursive\n"
        "  warplight compare photo.jpg -f clahe:clip=2,tiles=8\n"
        "\n`warplight COMMAND --help` describes a command.");

    try {
        app.parse(argumentsOf(argc, argv));
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ExtrasError&) {
        if (!path.empty() && !std::filesystem::exists(path)) refuseCommand(app, path);
        throw;
    }
    if (!app.get_subcommands().empty()) return 0;
    if (!path.empty() && !std::filesystem::exists(path)) refuseCommand(app, path);
    return openWindow(argv[0], path);
}

}  // namespace

int main(int argc, char** argv) {
    std::signal(SIGXFSZ, SIG_IGN);  // Beyond a file-size limit, a write then fails and is reported like any other.
    warplight::useSleepingThreads();
    try {
        const int exitCode = run(argc, argv);
        if (!std::cout.flush()) throw Error("cannot write to standard output");
        return exitCode;
    } catch (const CLI::RuntimeError& reported) {
        return reported.get_exit_code();
    } catch (const CLI::ParseError& error) {
        return fail(error.what(), kWrongUsage);
    } catch (const UsageError& error) {
        return fail(error.what(), kWrongUsage);
    } catch (const std::bad_alloc&) {
        return fail(kNoMemory, kFailed);
    } catch (const cv::Exception& error) {
        return fail(error.code == cv::Error::StsNoMem ? kNoMemory : error.what(), kFailed);
    } catch (const std::exception& error) {
        return fail(error.what(), kFailed);
    }
}
