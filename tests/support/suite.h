#pragma once

#include <QTest>
#include <memory>

namespace warplight::test {

bool registerSuite(const char* file, std::unique_ptr<QObject> (*make)()) noexcept;

/// `PROGRAM` runs every suite, `PROGRAM --list` names them, and `PROGRAM SUITE [QT TEST ARGUMENTS]` runs one.
int runSuites(int argc, char** argv);

/// Why GPU tests cannot run, or nothing if they can.
QByteArray whyNoGpu();

}  // namespace warplight::test

/// Registers the file's test class under the name of the file, less "_test.cpp".
#define WARPLIGHT_SUITE(Class)                                                       \
    [[maybe_unused]] static const bool kRegistered = warplight::test::registerSuite( \
        __FILE__, []() -> std::unique_ptr<QObject> { return std::make_unique<Class>(); });

/// Without a GPU, skips the test; under WARPLIGHT_REQUIRE_GPU=1, fails it.
#define REQUIRE_GPU()                                                                               \
    do {                                                                                            \
        if (const QByteArray why = warplight::test::whyNoGpu(); !why.isEmpty()) {                   \
            if (qEnvironmentVariableIntValue("WARPLIGHT_REQUIRE_GPU") != 0) QFAIL(why.constData()); \
            QSKIP(why.constData());                                                                 \
        }                                                                                           \
    } while (false)
