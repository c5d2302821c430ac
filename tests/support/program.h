#pragma once

#include <QByteArray>
#include <QTemporaryDir>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

class QProcess;

namespace warplight::test {

struct ProgramResult {
    int exitCode = -1;  ///< -1 after a crash, a kill or a minute without an end.
    QByteArray output;
    QByteArray errors;
};

/// Starts the `warplight` that lies beside the test program, without a display.
void startWarplight(QProcess& process, const std::vector<std::string>& arguments);
ProgramResult awaitWarplight(QProcess& process);

/// Both of the above. `prepare` may set a working folder, an environment or limits first.
ProgramResult runWarplight(const std::vector<std::string>& arguments,
                           const std::function<void(QProcess&)>& prepare = {});

/// A temporary folder, removed with its contents.
class Scratch {
public:
    std::filesystem::path path() const { return folder_.path().toStdString(); }
    std::filesystem::path operator/(const std::filesystem::path& name) const { return path() / name; }
    /// Sorted, hidden ones included.
    QStringList names() const;

private:
    QTemporaryDir folder_;
};

/// Empty if the file cannot be read.
QByteArray contentsOf(const std::filesystem::path& path);
/// Returns `path`.
std::filesystem::path putFile(const std::filesystem::path& path, const QByteArray& contents);

}  // namespace warplight::test
