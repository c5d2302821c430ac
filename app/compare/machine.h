#pragma once

#include <optional>

#include "app/compare/comparison.h"
#include "app/compare/report.h"

namespace warplight {

/// A report that so far says only what was run, on which hardware and with which versions.
Report startReport(std::string kind, const Task& task);

/// In bytes a second.
struct DeviceSpeeds {
    gpu::Device device;
    double copy = 0;  ///< Within its memory: read and written together.
    double upload = 0;
    double download = 0;
    std::string failure;  ///< Why it could not be measured, if so.
};

/// Of every usable GPU.
std::vector<DeviceSpeeds> measureDevices(const Job& job = {});

struct Display {
    std::string renderer;
    std::string whyNoInterop;  ///< Empty while interop is active.
};

Report reportOf(const std::vector<DeviceSpeeds>& devices, const std::optional<Display>& display = {});

}  // namespace warplight
