#pragma once

#include <filesystem>

#include "tests/support/suite.h"

namespace warplight::test {

/// The folder of public test images: $WARPLIGHT_TEST_IMAGES, or else shared/images beside the checkout or a folder
/// above it. Empty if there is none.
std::filesystem::path sharedImages();

}  // namespace warplight::test

#define REQUIRE_SHARED_IMAGES()                                                                            \
    do {                                                                                                   \
        if (warplight::test::sharedImages().empty()) QSKIP("No public images: set WARPLIGHT_TEST_IMAGES"); \
    } while (false)
