#pragma once

#include <concepts>
#include <cstddef>

#include "gpu/runtime/format.h"
#include "gpu/runtime/memory.h"

namespace warplight::gpu {

/// Rows start on a cache line and are padded to whole lines, so kernels use wide accesses without a tail loop.
/// They may overwrite the padding, and must not let what they read there reach a result.
constexpr std::size_t kRowAlignment = 128;

constexpr std::size_t pitchOf(const Format& format) {
    const std::size_t bytes = static_cast<std::size_t>(format.width) * bytesOf(format.sample);
    return (bytes + kRowAlignment - 1) / kRowAlignment * kRowAlignment;
}

/// Planes on the device, one for each channel, not owned.
template <class Byte>
struct BasicView {
    Byte* data = nullptr;
    Format format;
    std::size_t pitch = 0;        ///< Bytes from one row to the next.
    std::size_t planeStride = 0;  ///< Bytes from one plane to the next.

    BasicView planes(int first, int count) const {
        return {data + first * planeStride, format.withChannels(count), pitch, planeStride};
    }
    BasicView rows(int first, int count) const {
        return {data + first * pitch, format.withSize(format.width, count), pitch, planeStride};
    }
    BasicView colour() const { return planes(0, format.colourChannels()); }
    BasicView alpha() const { return planes(format.channels - 1, 1); }

    template <std::same_as<const std::byte> Const>
    operator BasicView<Const>() const {
        return {data, format, pitch, planeStride};
    }
};

using View = BasicView<std::byte>;
using ConstView = BasicView<const std::byte>;

/// Owns uninitialized planes. Copies share them, under the rules of Buffer.
class Image {
public:
    Image() = default;
    Image(const Format& format, const Stream& stream)
        : format_(format), buffer_(pitchOf(format) * format.height * format.channels, stream) {}

    const Format& format() const { return format_; }
    std::size_t bytes() const { return buffer_.bytes(); }
    bool empty() const { return bytes() == 0; }
    View view() const { return {buffer_.data(), format_, pitchOf(format_), pitchOf(format_) * format_.height}; }

private:
    Format format_;
    Buffer buffer_;
};

}  // namespace warplight::gpu
