#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "app/engine/recipe.h"
#include "app/files/document.h"
#include "gpu/runtime/device.h"

namespace warplight {

enum class Backend : std::uint8_t { Auto, Cuda, Cpu };

struct BackendOptions {
    Backend backend = Backend::Auto;
    std::optional<int> device;             ///< A CUDA index. Without one, the first usable GPU.
    std::optional<std::size_t> gpuMemory;  ///< The most bytes that the process may hold there.

    bool leavesTheChoice() const { return backend == Backend::Auto && !device && !gpuMemory; }
};

struct BackendChoice {
    const gpu::Device* device = nullptr;  ///< None for the CPU.
    std::string whyCpu;                   ///< Empty if the CPU was asked for.
    bool mayFallBack = true;              ///< To the CPU, for an image that the GPU's memory cannot hold.

    /// Such as "CUDA (NVIDIA H100)" or "CPU (no NVIDIA driver is installed)".
    std::string description() const;
};

/// Starts CUDA, unless the CPU is asked for, and sets the memory limit. Throws if CUDA or a device is asked for and
/// is not there.
BackendChoice chooseBackend(const BackendOptions& options);

/// An estimate and not a trial, so that the same command always takes the same back end. On all threads, with
/// `moreNanoseconds` of other work for each sample.
double secondsOnCpu(const Recipe& recipe, const Header& input, double moreNanoseconds = 0);

/// For a process with only this job: left to itself, it takes the CPU if that is done before CUDA would have started.
BackendChoice chooseBackend(const BackendOptions& options, const Recipe& recipe, const Header& input);

template <class Result>
struct Outcome {
    Result result;
    BackendChoice ranOn;  ///< The CPU, if any page fell back to it.
};

/// From the host to the host. An image that does not fit the GPU runs on the CPU, or else throws gpu::OutOfMemory.
Outcome<Image> runRecipe(const Recipe& recipe, const Image& source, const BackendChoice& backend, const Job& job = {});

/// Filters each page by itself, and keeps its metadata true. Move the document in, and each source page is freed as
/// soon as it is done.
Outcome<Document> runRecipe(const Recipe& recipe, Document document, const BackendChoice& backend, const Job& job = {});

}  // namespace warplight
