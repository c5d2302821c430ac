#pragma once

#include <stdexcept>

namespace warplight::gpu {

class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The device is still usable after this one.
class OutOfMemory : public Error {
public:
    using Error::Error;
};

}  // namespace warplight::gpu
