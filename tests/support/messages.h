#pragma once

#include <QString>
#include <exception>

#include "tests/support/suite.h"

namespace warplight::test {

/// The message of what `work` throws, or nothing.
template <class Work>
QString errorOf(const Work& work) try {
    work();
    return {};
} catch (const std::exception& error) {
    return error.what();
}

}  // namespace warplight::test

#define VERIFY_CONTAINS(text, part)                                                                  \
    do {                                                                                             \
        const QString whole = (text); /* NOLINT(*-copy-initialization) */                            \
        QVERIFY2(whole.contains(part), qPrintable("'" + whole + "' lacks '" + QString(part) + "'")); \
    } while (false)
