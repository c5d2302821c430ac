#pragma once

#include <QtEndian>
#include <cstdint>
#include <string>
#include <string_view>

#include "app/error.h"

// Checked access to a file's bytes. Errors name the cause, and whoever opened the file adds its name.

namespace warplight {

[[noreturn]] inline void throwTruncated() { throw Error("the file is truncated"); }

/// `detail` is a decoder's own message.
[[noreturn]] inline void throwDamaged(const std::string& detail) {
    throw Error("it is damaged or a variant that cannot be read" + (detail.empty() ? "" : " (" + detail + ")"));
}

inline bool holds(std::string_view bytes, std::uint64_t offset, std::uint64_t length) {
    return offset <= bytes.size() && length <= bytes.size() - offset;
}

inline std::string_view slice(std::string_view bytes, std::uint64_t offset, std::uint64_t length) {
    if (!holds(bytes, offset, length)) throwTruncated();
    return bytes.substr(offset, length);
}

inline bool hasAt(std::string_view bytes, std::uint64_t offset, std::string_view wanted) {
    return offset <= bytes.size() && bytes.substr(offset).starts_with(wanted);
}

template <class T>
T bigEndianAt(std::string_view bytes, std::uint64_t offset) {
    return qFromBigEndian<T>(slice(bytes, offset, sizeof(T)).data());
}

template <class T>
T littleEndianAt(std::string_view bytes, std::uint64_t offset) {
    return qFromLittleEndian<T>(slice(bytes, offset, sizeof(T)).data());
}

template <class T>
std::string bigEndianBytes(std::type_identity_t<T> value) {
    std::string bytes(sizeof(T), '\0');
    qToBigEndian(value, bytes.data());
    return bytes;
}

}  // namespace warplight
