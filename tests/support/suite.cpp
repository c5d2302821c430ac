#include "tests/support/suite.h"

#include <QFileInfo>
#include <iostream>
#include <map>

#include "app/image/thread_pool.h"
#include "gpu/runtime/device.h"

namespace warplight::test {
namespace {

auto& suites() {
    static std::map<QString, std::unique_ptr<QObject> (*)()> all;
    return all;
}

}  // namespace

bool registerSuite(const char* file, std::unique_ptr<QObject> (*make)()) noexcept {
    return suites().emplace(QFileInfo(file).fileName().remove("_test.cpp"), make).second;
}

int runSuites(int argc, char** argv) {
    useSleepingThreads();
    QStringList arguments(argv, argv + argc);
    const QString wanted = argc > 1 ? arguments.takeAt(1) : QString();
    int failures = 0;
    if (wanted == "--list") {
        for (const auto& [name, make] : suites()) std::cout << name.toStdString() << '\n';
    } else if (wanted.isEmpty() || suites().contains(wanted)) {
        for (const auto& [name, make] : suites())
            if (wanted.isEmpty() || name == wanted) failures += QTest::qExec(make().get(), arguments);
    } else {
        std::cerr << "There is no suite called " << wanted.toStdString() << "; --list names them.\n";
        ++failures;
    }
    return failures == 0 ? 0 : 1;
}

QByteArray whyNoGpu() {
    const gpu::Devices& devices = gpu::devices();
    return devices.usable.empty() ? "No GPU: " + QByteArray::fromStdString(devices.whyNone) : QByteArray();
}

}  // namespace warplight::test
