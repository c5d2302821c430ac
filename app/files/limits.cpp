#include "app/files/limits.h"

#include <algorithm>
#include <format>
#include <fstream>
#include <limits>

#include <sys/resource.h>

#include "app/error.h"

namespace warplight {
namespace {

constexpr std::size_t kUnlimited = std::numeric_limits<std::size_t>::max();

std::size_t availableOnMachine() {
    std::ifstream info("/proc/meminfo");
    std::string word;
    std::size_t kibibytes = 0;
    while (info >> word)
        if (word == "MemAvailable:" && info >> kibibytes) return kibibytes << 10U;
    return kUnlimited;
}

std::size_t limitOfControlGroups() {
    std::size_t least = kUnlimited;
    std::ifstream memberships("/proc/self/cgroup");
    for (std::string line; std::getline(memberships, line);) {
        if (!line.starts_with("0::/")) continue;
        for (std::filesystem::path group = line.substr(4);; group = group.parent_path()) {
            if (std::size_t limit = 0; std::ifstream("/sys/fs/cgroup" / group / "memory.max") >> limit)
                least = std::min(least, limit);
            if (group.empty()) break;
        }
    }
    return least;
}

double gibibytes(std::size_t bytes) { return static_cast<double>(bytes) / (1U << 30U); }

}  // namespace

std::size_t availableMemory() {
    rlimit addressSpace{kUnlimited, kUnlimited};
    getrlimit(RLIMIT_AS, &addressSpace);
    return std::min({availableOnMachine(), limitOfControlGroups(), addressSpace.rlim_cur});
}

void checkLimits(const Header& header) {
    std::size_t largest = 0;
    for (const auto& [format, metadata] : header.pages) {
        if (std::max(format.width, format.height) > kLongestSide || format.pixels() > kMostPixels)
            throw Error(std::format("{}x{} pixels are beyond the limit of {} a side and {} gigapixels", format.width,
                                    format.height, kLongestSide, kMostPixels / 1'000'000'000));
        largest = std::max(largest, format.bytes());
    }
    constexpr std::size_t kWorthAsking = std::size_t{64} << 20U;
    const std::size_t needed = header.bytes() + largest;
    if (needed < kWorthAsking) return;
    if (const std::size_t available = availableMemory(); needed > available)
        throw Error(std::format("its pixels need {:.1f} GiB of memory, and {:.1f} GiB is available", gibibytes(needed),
                                gibibytes(available)));
}

}  // namespace warplight
