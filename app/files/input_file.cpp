#include "app/files/input_file.h"

#include <algorithm>
#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/error.h"

namespace warplight {

InputFile::InputFile(const std::filesystem::path& path, std::size_t most)
    : descriptor_(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {  // A pipe must not make us wait.
    const auto refusal = [&](const std::string& cause) {
        close(descriptor_);
        return Error(cause);
    };
    struct stat status{};
    if (descriptor_ < 0 || fstat(descriptor_, &status) != 0) throw refusal(std::generic_category().message(errno));
    if (!S_ISREG(status.st_mode))
        throw refusal(S_ISDIR(status.st_mode) ? "it is a folder" : "it is a pipe or a device");
    if (status.st_size == 0) throw refusal("the file is empty");

    constexpr std::size_t kWorthMapping = std::size_t{256} << 10U;
    const std::size_t size = std::min<std::size_t>(status.st_size, most);
    if (size < kWorthMapping) {
        copy_.resize(size);
        const ssize_t count = pread(descriptor_, copy_.data(), size, 0);
        if (count < 0) throw refusal(std::generic_category().message(errno));
        bytes_ = {copy_.data(), static_cast<std::size_t>(count)};
    } else {
        mapping_ = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor_, 0);
        if (mapping_ == MAP_FAILED) throw refusal(std::generic_category().message(errno));
        bytes_ = {static_cast<const char*>(mapping_), size};
    }
}

InputFile::~InputFile() {
    if (mapping_ != nullptr) munmap(mapping_, bytes_.size());
    close(descriptor_);
}

std::filesystem::path InputFile::plainName() const { return "/proc/self/fd/" + std::to_string(descriptor_); }

}  // namespace warplight
