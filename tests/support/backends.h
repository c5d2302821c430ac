#pragma once

#include <string_view>

#include "app/image/image.h"
#include "tests/support/suite.h"

namespace warplight::test {

/// Runs a step, such as "gaussian:sigma=3", as the product does.
Image onCpu(std::string_view step, const Image& source);
Image onGpu(std::string_view step, const Image& source);

/// Call this from `initTestCase_data`, and every test of the suite runs once as "cpu" and once as "gpu".
void addBackendRows();
bool isGpuRow();
/// On the back end of the current row.
Image filtered(std::string_view step, const Image& source);

}  // namespace warplight::test

/// Call this from `init`, in a suite with back-end rows.
#define REQUIRE_BACKEND()                               \
    do {                                                \
        if (warplight::test::isGpuRow()) REQUIRE_GPU(); \
    } while (false)
