#include <algorithm>
#include <array>
#include <cfloat>

#include "gpu/kernels/fixed_point.h"
#include "gpu/kernels/pointwise.cuh"
#include "gpu/kernels/rounding.cuh"
#include "gpu/kernels/stencil.h"

namespace warplight::gpu {
namespace {

/// The bits of one pack of a row, and of the sample on each side of it.
template <class T>
struct Run {
    using Bits = std::conditional_t<std::is_floating_point_v<T>, unsigned, T>;
    static constexpr int kPerWord = 4 / sizeof(T);

    Pack<unsigned> words;
    unsigned before;
    unsigned after;

    __device__ float operator[](int i) const {
        const unsigned bits = i < 0               ? before
                              : i == kPackSize<T> ? after
                                                  : words[i / kPerWord] >> i % kPerWord * 8 * sizeof(T);
        return std::is_floating_point_v<T> ? __uint_as_float(bits) : static_cast<Bits>(bits);
    }

    /// Where the row ends inside the pack, the border takes the place of the padding.
    __device__ void endAfter(int samples) {
        const unsigned border = after * (~0U / static_cast<Bits>(~0U));
#pragma unroll
        for (int i = 0; i < 4; ++i) {
            const int keptBits = (samples * static_cast<int>(sizeof(T)) - 4 * i) * 8;
            const unsigned kept = keptBits >= 32 ? ~0U : (1U << max(keptBits, 0)) - 1;
            words[i] = (words[i] & kept) | (border & ~kept);
        }
    }
};

/// Weighted sums in float, of any sample type.
struct FloatWeights {
    float weights[3][3];

    template <class T>
    __device__ float sum(const Run<T>* rows, int x) const {
        float total = 0;
#pragma unroll
        for (int i = 0; i < 9; ++i) total += weights[i / 3][i % 3] * rows[i / 3][x + i % 3 - 1];
        return total;
    }
};

/// Weighted sums of bytes, with one dot product for each row and digit. Two neighbouring results share a word of
/// samples, and it is the weights that move.
template <int kDigits>
struct ByteWeights {
    unsigned words[kDigits][3][2] = {};

    explicit ByteWeights(const std::vector<std::vector<std::int8_t>>& digits) {
        for (int digit = 0; digit < kDigits; ++digit)
            for (int i = 0; i < 9; ++i)
                for (int odd = 0; odd < 2; ++odd)
                    words[digit][i / 3][odd] |= unsigned{static_cast<std::uint8_t>(digits[digit][i])}
                                                << 8 * (i % 3 + odd);
    }

    /// The four samples from `x - 1`, where `x` is even.
    static __device__ unsigned window(const Run<std::uint8_t>& row, int x) {
        const unsigned word = row.words[x / 4];
        if (x % 4 == 0)
            return x == 0 ? __byte_perm(row.before, word, 0x6540) : __byte_perm(row.words[x / 4 - 1], word, 0x6543);
        return __byte_perm(word, x / 4 == 3 ? row.after : row.words[x / 4 + 1], 0x4321);
    }

    __device__ float sum(const Run<std::uint8_t>* rows, int x) const {
        int total = 0;
#pragma unroll
        for (int digit = 0; digit < kDigits; ++digit) {
            total >>= 8;
#pragma unroll
            for (int y = 0; y < 3; ++y) total = addDot(window(rows[y], x - x % 2), words[digit][y][x % 2], total);
        }
        return static_cast<float>(total);
    }
};

template <class Weights>
struct Linear {
    Weights weights;

    template <class T>
    __device__ float operator()(const Run<T>* rows, int x) const {
        return weights.sum(rows, x);
    }
};

template <class Weights>
struct Magnitude {
    Weights across;
    Weights down;

    template <class T>
    __device__ float operator()(const Run<T>* rows, int x) const {
        const float dx = across.sum(rows, x);
        const float dy = down.sum(rows, x);
        const float square = dx * dx + dy * dy;
        return square * rsqrtf(fmaxf(square, FLT_MIN));
    }
};

/// The indices that stand for those just outside a line. Where the border is zero, any will do.
struct Ends {
    int size;
    int before;
    int after;

    Ends(int length, Border border)
        : size(length),
          before(std::max(borderIndex(-1, length, border), 0)),
          after(std::max(borderIndex(length, length, border), 0)) {}

    __device__ unsigned operator()(int index) const { return index < 0 ? before : index < size ? index : after; }
};

// A thread owns one pack in each of two rows. It starts all its loads before it uses any, without a branch between
// them, and needs neither shared memory nor a barrier.
template <class T, class Response>
struct Stencil {
    static constexpr int kRows = 2;
    static constexpr int kCount = kPackSize<T>;

    Planes<const T> source;
    Planes<T> target;
    Ends columns;
    Ends rows;
    bool zeroBorder;
    Response response;
    float scale;
    float bias;

    __device__ void load(int plane, int x, int top, Run<T> (&runs)[kRows + 2]) const {
        const T* const first = source.row(plane, 0);
        const auto pitch = static_cast<unsigned>(source.pitch);
#pragma unroll
        for (int y = 0; y < kRows + 2; ++y) {
            const auto below = [&](const T* sample) {
                return reinterpret_cast<const std::byte*>(sample) + std::size_t{pitch} * rows(top + y - 1);
            };
            runs[y].words = *reinterpret_cast<const Pack<unsigned>*>(below(first + x));
            runs[y].before = *reinterpret_cast<const Run<T>::Bits*>(below(first + columns(x - 1)));
            runs[y].after = *reinterpret_cast<const Run<T>::Bits*>(below(first + columns(x + kCount)));
        }
        if (zeroBorder && (x == 0 || x + kCount >= source.width || top == 0 || top + kRows >= source.height)) {
#pragma unroll
            for (int y = 0; y < kRows + 2; ++y) {
                if (x == 0) runs[y].before = 0;
                if (x + kCount >= source.width) runs[y].after = 0;
                if (top + y == 0 || top + y > source.height) runs[y] = {};
            }
        }
        if (x + kCount > source.width) {
#pragma unroll
            for (Run<T>& run : runs) run.endAfter(source.width - x);
        }
    }

    __device__ void operator()(int plane, int x, int band) const {
        const int top = band * kRows;
        Run<T> runs[kRows + 2];
        load(plane, x, top, runs);
        auto* row = reinterpret_cast<std::byte*>(target.row(plane, top) + x);
#pragma unroll
        for (int y = 0; y < kRows; ++y, row += target.pitch) {
            Pack<float, kCount> values;
#pragma unroll
            for (int i = 0; i < kCount; ++i) values[i] = response(runs + y, i) * scale + bias;
            const Pack<T> results = toSamples<T>(values);
            if (top + y < target.height) *reinterpret_cast<Pack<T>*>(row) = results;
        }
    }
};

template <class T, class Response>
void applyStencil(const char* name, ConstView source, View target, const Response& response, float scale, float bias,
                  Border border, const Stream& stream) {
    using Body = Stencil<T, Response>;
    const auto [width, height, channels, sample] = source.format;
    forEachPack<Body::kCount>(
        name, {width, divideUp(height, Body::kRows), channels}, stream,
        Body{source, target, {width, border}, {height, border}, border == Border::Zero, response, scale, bias});
}

template <class Weights>
FloatWeights toFloats(const Weights& weights) {
    FloatWeights floats{};
    for (int i = 0; i < 9; ++i) floats.weights[i / 3][i % 3] = static_cast<float>(weights[i]);
    return floats;
}

}  // namespace

void detail::convolve3x3(ConstView source, View target, const Dense& kernel, const Stream& stream) {
    withSampleType(source.format.sample, [&]<class T>(T) {
        const auto apply = [&](auto weights, float scale) {
            applyStencil<T>("3x3 convolution", source, target, Linear<decltype(weights)>{weights}, scale, kernel.bias,
                            kernel.border, stream);
        };
        if constexpr (sizeof(T) == 1) {
            const FixedPoint fixed = toFixedPoint(kernel.weights).value_or(FixedPoint{});
            if (fixed.digits.size() == 1) return apply(ByteWeights<1>(fixed.digits), fixed.unit);
            if (fixed.digits.size() == 2) return apply(ByteWeights<2>(fixed.digits), fixed.unit);
        }
        apply(toFloats(kernel.weights), 1);
    });
}

void gradientMagnitude(ConstView source, View target, const Gradient& gradient, const Stream& stream) {
    const std::array smoothing{gradient.side, gradient.centre, gradient.side};
    std::vector<std::int8_t> across(9);
    std::vector<std::int8_t> down(9);
    for (int y = 0; y < 3; ++y)
        for (int x = 0; x < 3; ++x)
            across[3 * y + x] = down[3 * x + y] = static_cast<std::int8_t>((x - 1) * smoothing[y]);

    withSampleType(source.format.sample, [&]<class T>(T) {
        const auto apply = [&](auto first, auto second) {
            applyStencil<T>("gradient magnitude", source, target, Magnitude<decltype(first)>{first, second},
                            gradient.scale, gradient.bias, gradient.border, stream);
        };
        if constexpr (sizeof(T) == 1) {
            apply(ByteWeights<1>({across}), ByteWeights<1>({down}));
        } else {
            apply(toFloats(across), toFloats(down));
        }
    });
}

}  // namespace warplight::gpu
