#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace warplight {

enum class Sample : std::uint8_t { U8, U16, F32 };

constexpr int bytesOf(Sample sample) { return sample == Sample::U8 ? 1 : sample == Sample::U16 ? 2 : 4; }

/// The value of opaque alpha, and of white in an image that uses its type's whole range.
constexpr float fullScale(Sample sample) {
    return sample == Sample::U8 ? 255.F : sample == Sample::U16 ? 65535.F : 1.F;
}

template <class T>
constexpr Sample kSampleOf = std::is_same_v<T, std::uint8_t>    ? Sample::U8
                             : std::is_same_v<T, std::uint16_t> ? Sample::U16
                                                                : Sample::F32;

/// Calls `visit` with a value of the sample's C++ type: `withSampleType(sample, [&]<class T>(T) { ... })`.
template <class Visitor>
decltype(auto) withSampleType(Sample sample, Visitor&& visit) {
    if (sample == Sample::U8) return visit(std::uint8_t{});
    if (sample == Sample::U16) return visit(std::uint16_t{});
    return visit(float{});
}

/// Calls `visit` with the channel count as a type: `withChannelCount(n, [&](auto channels) { ... channels() ... })`.
template <class Visitor>
void withChannelCount(int channels, Visitor&& visit) {
    if (channels == 1) return visit(std::integral_constant<int, 1>{});
    if (channels == 2) return visit(std::integral_constant<int, 2>{});
    if (channels == 3) return visit(std::integral_constant<int, 3>{});
    return visit(std::integral_constant<int, 4>{});
}

/// One to four channels: grey, grey and alpha, RGB, RGBA.
struct Format {
    int width = 0;
    int height = 0;
    int channels = 1;
    Sample sample = Sample::U8;

    constexpr bool hasAlpha() const { return channels % 2 == 0; }
    constexpr int colourChannels() const { return hasAlpha() ? channels - 1 : channels; }
    constexpr std::size_t pixels() const { return static_cast<std::size_t>(width) * height; }
    constexpr std::size_t bytes() const { return pixels() * channels * bytesOf(sample); }

    constexpr Format with(Sample other) const { return {width, height, channels, other}; }
    constexpr Format withChannels(int count) const { return {width, height, count, sample}; }
    constexpr Format withSize(int newWidth, int newHeight) const { return {newWidth, newHeight, channels, sample}; }

    bool operator==(const Format&) const = default;
};

/// The sample values that mean black and white. Samples may lie outside them.
struct Levels {
    double black = 0;
    double white = 255;

    constexpr double span() const { return white - black; }
    /// The sample value that lies `fraction` of the way from black to white.
    constexpr double at(double fraction) const { return black + fraction * span(); }

    bool operator==(const Levels&) const = default;
};

}  // namespace warplight
