#pragma once

// Typed access to an image's planes from inside a kernel.

#include <cstddef>
#include <type_traits>

#include "gpu/kernels/arithmetic.h"
#include "gpu/kernels/border.h"
#include "gpu/runtime/image.h"

namespace warplight::gpu {

constexpr int kWarpSize = 32;
constexpr unsigned kWholeWarp = 0xFFFFFFFFU;

/// The samples in the widest access that a thread can make.
template <class T>
constexpr int kPackSize = 16 / sizeof(T);

/// N neighbouring samples that move in one access, or in several of 16 bytes.
template <class T, int N = kPackSize<T>>
struct alignas(sizeof(T) * N < 16 ? sizeof(T) * N : 16) Pack {
    T samples[N];

    __device__ T& operator[](int index) { return samples[index]; }
    __device__ const T& operator[](int index) const { return samples[index]; }
};

/// `T` is const for a source.
template <class T>
struct Planes {
    using Value = std::remove_const_t<T>;
    using Byte = std::conditional_t<std::is_const_v<T>, const std::byte, std::byte>;

    Byte* data;
    std::size_t pitch;
    std::size_t planeStride;
    int width;
    int height;
    int count;

    template <class ViewByte>
    Planes(const BasicView<ViewByte>& view)
        : data(view.data),
          pitch(view.pitch),
          planeStride(view.planeStride),
          width(view.format.width),
          height(view.format.height),
          count(view.format.channels) {}

    __device__ T* row(int plane, int y) const { return reinterpret_cast<T*>(data + plane * planeStride + y * pitch); }

    /// `x` is a multiple of N, and less than the width.
    template <int N = kPackSize<T>>
    __device__ Pack<Value, N> load(int plane, int x, int y) const {
        return *reinterpret_cast<const Pack<Value, N>*>(row(plane, y) + x);
    }

    /// `x` is a multiple of N, and less than the width.
    template <int N>
    __device__ void store(int plane, int x, int y, const Pack<Value, N>& pack) const {
        *reinterpret_cast<Pack<Value, N>*>(row(plane, y) + x) = pack;
    }

    /// The sample at any position.
    __device__ Value at(int plane, int x, int y, Border border) const {
        x = borderIndex(x, width, border);
        y = borderIndex(y, height, border);
        return x < 0 || y < 0 ? Value{} : row(plane, y)[x];
    }
};

}  // namespace warplight::gpu
