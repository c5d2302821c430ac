#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace warplight::gpu {

struct Device {
    int index = 0;
    std::string name;
    int computeCapability = 0;  ///< 90 for 9.0
    int multiprocessors = 0;
    std::size_t memoryBytes = 0;
    std::size_t l2Bytes = 0;
    std::size_t sharedBytesPerBlock = 0;  ///< The most that a kernel can ask for.
};

struct Devices {
    std::vector<Device> usable;
    std::string whyNone;  ///< Cause and remedy, when `usable` is empty.
};

/// The first call loads the driver, which takes long: keep it off the GUI thread.
const Devices& devices();

/// The usable device with this CUDA index. Throws Error if there is none.
const Device& device(int index);

/// Versions such as "13.0". The driver's is empty when none is installed.
std::string runtimeVersion();
std::string driverVersion();

}  // namespace warplight::gpu
