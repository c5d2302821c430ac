#include "tests/support/program.h"

#include <QCoreApplication>
#include <QDir>
#include <QProcess>

namespace warplight::test {

void startWarplight(QProcess& process, const std::vector<std::string>& arguments) {
    QProcessEnvironment environment = process.processEnvironment();
    if (environment.isEmpty()) environment = QProcessEnvironment::systemEnvironment();
    environment.remove("DISPLAY");
    environment.remove("WAYLAND_DISPLAY");
    process.setProcessEnvironment(environment);

    QStringList list;
    for (const std::string& argument : arguments) list << QString::fromStdString(argument);
    process.start(QCoreApplication::applicationDirPath() + "/warplight", list);
}

ProgramResult awaitWarplight(QProcess& process) {
    constexpr int kPatienceMilliseconds = 60'000;
    process.waitForFinished(kPatienceMilliseconds);
    if (process.error() != QProcess::UnknownError)
        return {.errors = process.readAllStandardError() + process.errorString().toUtf8()};
    return {process.exitCode(), process.readAllStandardOutput(), process.readAllStandardError()};
}

ProgramResult runWarplight(const std::vector<std::string>& arguments, const std::function<void(QProcess&)>& prepare) {
    QProcess process;
    if (prepare) prepare(process);
    startWarplight(process, arguments);
    return awaitWarplight(process);
}

QStringList Scratch::names() const {
    return QDir(folder_.path())
        .entryList(QDir::AllEntries | QDir::Hidden | QDir::System | QDir::NoDotAndDotDot, QDir::Name);
}

QByteArray contentsOf(const std::filesystem::path& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

std::filesystem::path putFile(const std::filesystem::path& path, const QByteArray& contents) {
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(contents) != contents.size())
        qFatal("cannot write %s", path.c_str());
    return path;
}

}  // namespace warplight::test
