#include "gpu/runtime/device.h"

#include <algorithm>

#include "gpu/runtime/check.h"
#include "gpu/runtime/error.h"

namespace warplight::gpu {
namespace {

constexpr int kTuring = 75;

std::string versionText(int version) {
    return std::to_string(version / 1000) + "." + std::to_string(version % 1000 / 10);
}

std::string explain(cudaError_t status) {
    const std::string driver = driverVersion();
    if (driver.empty()) return "no NVIDIA driver is installed";
    if (status == cudaErrorInsufficientDriver)
        return "the NVIDIA driver supports only CUDA " + driver + "; install driver 580 or newer";
    if (status == cudaErrorNoDevice) return "the NVIDIA driver found no GPU";
    return std::string("CUDA did not start: ") + cudaGetErrorString(status);
}

Devices findDevices() {
    int count = 0;
    if (const cudaError_t status = cudaGetDeviceCount(&count); status != cudaSuccess)
        return {.whyNone = explain(status)};

    Devices found;
    for (int index = 0; index < count; ++index) {
        cudaDeviceProp properties{};
        if (cudaGetDeviceProperties(&properties, index) != cudaSuccess) continue;
        const int capability = properties.major * 10 + properties.minor;
        if (capability < kTuring) continue;
        found.usable.push_back({.index = index,
                                .name = properties.name,
                                .computeCapability = capability,
                                .multiprocessors = properties.multiProcessorCount,
                                .memoryBytes = properties.totalGlobalMem,
                                .l2Bytes = static_cast<std::size_t>(properties.l2CacheSize),
                                .sharedBytesPerBlock = properties.sharedMemPerBlockOptin});
    }
    if (found.usable.empty()) found.whyNone = "the GPU is older than Turing (GeForce 16 and RTX 20)";
    return found;
}

}  // namespace

const Devices& devices() {
    static const Devices found = findDevices();
    return found;
}

const Device& device(int index) {
    const auto& [usable, whyNone] = devices();
    if (usable.empty()) throw Error("CUDA is not available: " + whyNone);
    const auto match = std::ranges::find(usable, index, &Device::index);
    if (match == usable.end())
        throw Error("there is no CUDA device " + std::to_string(index) + "; `warplight devices` lists them");
    return *match;
}

std::string runtimeVersion() { return versionText(CUDART_VERSION); }

std::string driverVersion() {
    int version = 0;
    cudaDriverGetVersion(&version);
    return version == 0 ? "" : versionText(version);
}

}  // namespace warplight::gpu
