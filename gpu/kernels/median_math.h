#pragma once

#include <cstdint>
#include <type_traits>

#include "gpu/kernels/sample_bits.h"
#include "gpu/runtime/portable.h"

namespace warplight {}  // namespace warplight
