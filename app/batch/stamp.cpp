#include "app/batch/stamp.h"

#include <cerrno>
#include <system_error>

#include <sys/stat.h>

namespace warplight::batch {
namespace {

std::int64_t nanoseconds(const timespec& time) {
    // Wraps for a date centuries away, which still tells versions apart.
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000 + time.tv_nsec);
}

Stamp stampFrom(const struct stat& status) {
    return {status.st_size, nanoseconds(status.st_mtim), nanoseconds(status.st_ctim)};
}

}  // namespace

std::optional<Stamp> stampOf(const std::filesystem::path& path) {
    struct stat status{};
    if (stat(path.c_str(), &status) != 0) return {};
    return stampFrom(status);
}

Stamp stampOfOpenFile(int descriptor) {
    struct stat status{};
    if (fstat(descriptor, &status) != 0) throw std::system_error(errno, std::generic_category());
    return stampFrom(status);
}

}  // namespace warplight::batch
