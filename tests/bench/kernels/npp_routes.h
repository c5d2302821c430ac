#pragma once

#include <functional>
#include <string>
#include <vector>

#include <nppdefs.h>

#include "tests/bench/kernels/cases.h"
#include "tests/bench/kernels/opencv_calls.h"

namespace warplight::bench {

/// NPP's images have this many pixels around them, made in advance, so that its forms without a border can compete.
constexpr int kNppMargin = 128;

/// Stands for whichever sample pointer a function takes.
struct Address {
    std::byte* bytes = nullptr;

    template <class T>
    operator T*() const {
        return reinterpret_cast<T*>(bytes);
    }
};

/// One plane, or interleaved pixels.
struct Surface {
    Address origin;
    int pitch = 0;
    NppiSize size{};
};

struct Operands {
    Surface source;
    Surface target;
    Surface between;  ///< Like the target, for routes of two passes.
    Sample sample = Sample::U8;
    int channels = 1;
    NppStreamContext context{};
};

/// Returns an error status for operands that it does not support.
struct Route {
    std::string name;
    std::function<NppStatus(const Operands&)> run;
    bool ownWeights = false;  ///< Its result is then only roughly the expected one.
};

/// Every way in which NPP does one job.
struct NppJob {
    std::vector<Route> routes;
    Format result;
    OpenCvCall expected;
    std::optional<int> radius;  ///< Of the window, if a result depends on nothing else.
    double allowedError = 1.5;  ///< The mean, in 255ths. NPP truncates after each pass.
    bool coarse = false;        ///< Whether that is between the means of blocks of pixels.
};

/// Without routes where NPP has no such operation. Weights and scratch memory are allocated here, once.
NppJob nppJob(const Step& step, Work work, const Image& source, const gpu::Stream& stream);

NppStreamContext nppContext(const gpu::Stream& stream);

}  // namespace warplight::bench
