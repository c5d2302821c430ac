#pragma once

#include <stdexcept>

namespace warplight {

/// A failure whose message is written for the user: what failed, why, and what to do.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The request itself is wrong, such as an unknown filter or a value out of range.
class UsageError : public Error {
public:
    using Error::Error;
};

}  // namespace warplight
