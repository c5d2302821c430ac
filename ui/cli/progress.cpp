#include "ui/cli/progress.h"

#include <algorithm>
#include <format>
#include <iostream>

#include <sys/ioctl.h>
#include <unistd.h>

#include "app/batch/summary.h"

namespace warplight::cli {
namespace {

constexpr int kLongestBar = 40;
constexpr double kMostSecondsBetweenLines = 30;

int terminalColumns() {
    winsize size{};
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

Progress::Progress(std::size_t total) : total_(total), onTerminal_(isatty(STDERR_FILENO) != 0) { timer_.start(); }

Progress::~Progress() { clear(); }

void Progress::show(std::size_t finished) {
    const double seconds = static_cast<double>(timer_.nsecsElapsed()) * 1e-9;
    const std::string pace = batch::describePace(static_cast<double>(finished) / seconds, total_ - finished);
    const std::string text = std::format("{}/{}, {}", finished, total_, pace);
    if (onTerminal_) {
        const int columns = terminalColumns() - 1;  // A line that wraps cannot be drawn over.
        const std::size_t length = std::clamp(columns - 50, 5, kLongestBar);
        const std::string filled(length * finished / std::max<std::size_t>(total_, 1), '#');
        std::print(std::cerr, "\r{}\033[K", std::format("[{:.<{}}] {}", filled, length, text).substr(0, columns));
    } else if (seconds >= nextLineAt_) {
        std::cerr << text + '\n';
        nextLineAt_ = seconds + std::min(seconds, kMostSecondsBetweenLines);
    }
}

void Progress::clear() const {
    if (onTerminal_) std::cerr << "\r\033[K";
}

}  // namespace warplight::cli
