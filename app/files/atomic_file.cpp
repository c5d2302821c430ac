#include "app/files/atomic_file.h"

#include <QRandomGenerator>
#include <cerrno>
#include <cstdio>
#include <format>
#include <system_error>
#include <utility>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace warplight {
namespace {

namespace fs = std::filesystem;

constexpr mode_t kUsualPermissions = 0666;

fs::path folderOf(const fs::path& file) { return file.has_parent_path() ? file.parent_path() : "."; }

fs::path temporaryNameBeside(const fs::path& target) {
    return folderOf(target) / std::format(".warplight-{:016x}.part", QRandomGenerator::system()->generate64());
}

bool renameIfFree(const fs::path& from, const fs::path& to) {
    if (renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0) return true;
    if (errno != EINVAL) return false;
    // NFS lacks that flag, and a link fails in the same way if the name is taken.
    if (link(from.c_str(), to.c_str()) == 0) return unlink(from.c_str()) == 0;
    // Mounted cloud drives lack links too, so there only a look just before is left.
    if (access(to.c_str(), F_OK) != 0) return std::rename(from.c_str(), to.c_str()) == 0;
    errno = EEXIST;
    return false;
}

}  // namespace

FileExists::FileExists(const fs::path& path) : Error(path.string() + " exists; --overwrite replaces it") {}

AtomicFile::AtomicFile(fs::path target, bool overwrite) : target_(std::move(target)), overwrite_(overwrite) {
    struct stat earlier{};
    replaces_ = stat(target_.c_str(), &earlier) == 0;
    if (!replaces_ && errno != ENOENT) fail();
    if (replaces_) {
        if (!S_ISREG(earlier.st_mode)) fail("it is a folder or a device, not a file");
        if (!overwrite) throw FileExists(target_);
        if (access(target_.c_str(), W_OK) != 0) fail();
        if (fs::is_symlink(target_)) target_ = fs::canonical(target_);
    }

    // A file without a name leaves nothing behind after a kill, but not every file system has them.
    descriptor_ = open(folderOf(target_).c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, kUsualPermissions);
    if (descriptor_ < 0) {
        temporary_ = temporaryNameBeside(target_);
        descriptor_ = open(temporary_.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, kUsualPermissions);
    }
    if (descriptor_ < 0 && errno == ENOENT) fail("its folder does not exist");
    if (descriptor_ < 0) fail();
    if (replaces_) fchmod(descriptor_, earlier.st_mode & ACCESSPERMS);
}

AtomicFile::~AtomicFile() {
    close(descriptor_);
    if (!temporary_.empty()) unlink(temporary_.c_str());
}

void AtomicFile::write(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) fail();
        if (written > 0) bytes.remove_prefix(written);
    }
}

void AtomicFile::seek(std::size_t offset) {
    if (lseek(descriptor_, static_cast<off_t>(offset), SEEK_SET) < 0) fail();
}

void AtomicFile::commit(const BeforeNaming& beforeNaming) {
    // Only a replacement is worth waiting for the disk: a power cut must not take both the old file and the new.
    if (replaces_ && fdatasync(descriptor_) != 0) fail();
    if (close(dup(descriptor_)) != 0) fail();  // A network file system reports a full disk only now.
    if (beforeNaming) beforeNaming(target_, descriptor_);

    if (temporary_.empty()) {
        if (linkAs(target_)) return;
        if (errno != EEXIST) fail();
        temporary_ = temporaryNameBeside(target_);
        if (!linkAs(temporary_)) fail();
    }
    if (overwrite_ ? std::rename(temporary_.c_str(), target_.c_str()) != 0 : !renameIfFree(temporary_, target_)) fail();
    temporary_.clear();
}

void AtomicFile::fail(std::string_view cause) const {
    throw Error(std::format("cannot write {}: {}", target_.string(), cause));
}

void AtomicFile::fail() const {
    if (errno == EEXIST) throw FileExists(target_);
    fail(std::generic_category().message(errno));
}

bool AtomicFile::linkAs(const fs::path& name) const {
    const std::string self = std::format("/proc/self/fd/{}", descriptor_);
    return linkat(AT_FDCWD, self.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

void checkWritable(const fs::path& target, bool overwrite) { const AtomicFile trial(target, overwrite); }

void writeFile(const fs::path& target, std::string_view bytes, bool overwrite) {
    AtomicFile file(target, overwrite);
    file.write(bytes);
    file.commit();
}

}  // namespace warplight
