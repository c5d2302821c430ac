#include "app/compare/machine.h"

#include <QString>
#include <QSysInfo>
#include <array>
#include <format>
#include <fstream>
#include <utility>

#include <opencv2/core/utility.hpp>

#include "app/compare/clocks.h"
#include "app/compare/units.h"
#include "app/engine/step_text.h"
#include "app/text.h"
#include "gpu/runtime/error.h"

namespace warplight {
namespace {

std::string cpuName() {
    std::ifstream info("/proc/cpuinfo");
    for (std::string line; std::getline(info, line);) {
        const std::string_view name = trim(std::string_view(line).substr(line.find(':') + 1));
        if (line.starts_with("model name") && name != "unknown") return std::string(name);
    }
    return QSysInfo::currentCpuArchitecture().toStdString() + " CPU";
}

Figure exported(std::string key, std::string text) { return {.key = std::move(key), .value = std::move(text)}; }

Figure exported(std::string key, double number) { return {.key = std::move(key), .value = number}; }

Report reportOnMachine(std::string kind, const gpu::Device* device) {
    const std::string cpu = cpuName();
    const int threads = cv::getNumThreads();
    Report report{.kind = std::move(kind),
                  .machine = std::format("{}, {} · Warplight " WARPLIGHT_VERSION " · OpenCV {}", cpu,
                                         formatThreads(threads), cv::getVersionString()),
                  .setting = {exported("warplight", WARPLIGHT_VERSION), exported("opencv", cv::getVersionString()),
                              exported("cpu", cpu), exported("cpu_threads", threads)}};
    if (device != nullptr) {
        report.machine = std::format("{} · {} · CUDA {}, driver for {}", device->name, report.machine,
                                     gpu::runtimeVersion(), gpu::driverVersion());
        report.setting.insert(report.setting.end(),
                              {exported("gpu", device->name), exported("cuda_runtime", gpu::runtimeVersion()),
                               exported("cuda_driver", gpu::driverVersion())});
    }
    return report;
}

std::string pixelType(const Format& format) {
    constexpr std::array kSamples = {"8-bit", "16-bit", "float"};
    constexpr std::array kChannels = {"grey", "grey and alpha", "RGB", "RGBA"};
    return std::format("{} {}", kSamples[std::to_underlying(format.sample)], kChannels[format.channels - 1]);
}

Row rowOf(const DeviceSpeeds& speeds) {
    const gpu::Device& device = speeds.device;
    const auto speed = [&](std::string key, std::string title, double value) {
        Figure figure{std::move(key) + "_bytes_per_second", std::move(title), {}, Unit::BytesASecond};
        if (speeds.failure.empty()) figure.value = value;
        return figure;
    };
    return {{"index", "Device", static_cast<double>(device.index), Unit::Exact},
            {"name", "GPU", device.name},
            {"compute_capability", "Capability",
             std::format("{}.{}", device.computeCapability / 10, device.computeCapability % 10)},
            {"memory_bytes", "Memory", static_cast<double>(device.memoryBytes), Unit::Bytes},
            {"multiprocessors", "Multiprocessors", static_cast<double>(device.multiprocessors), Unit::Exact},
            speed("copy", "Copy", speeds.copy),
            speed("upload", "Upload", speeds.upload),
            speed("download", "Download", speeds.download)};
}

}  // namespace

Report startReport(std::string kind, const Task& task) {
    const Format format = task.source.format();
    std::vector<std::string> steps;
    std::vector<std::string> names;
    for (const Step& step : task.recipe) {
        if (step.bypassed) continue;
        steps.push_back(formatStep(step));
        names.push_back(shortened(steps.back()));
    }

    Report report = reportOnMachine(std::move(kind), task.device);
    report.subject =
        std::format("{}{}×{}, {} · {}", task.file.empty() ? "" : task.file.filename().string() + ", ", format.width,
                    format.height, pixelType(format), names.empty() ? "no steps" : join(names, " → "));
    report.setting.insert(report.setting.end(),
                          {exported("file", task.file.filename().string()), exported("width", format.width),
                           exported("height", format.height), exported("pixel_type", pixelType(format)),
                           exported("recipe", join(steps, " | "))});
    if (task.device == nullptr) report.setting.push_back(exported("why_no_gpu", task.whyNoGpu));
    return report;
}

std::vector<DeviceSpeeds> measureDevices(const Job& job) {
    const std::vector<gpu::Device>& usable = gpu::devices().usable;
    std::vector<DeviceSpeeds> measured;
    for (int index = 0; const gpu::Device& device : usable) {
        const Job own = job.part(index++, static_cast<int>(usable.size()));
        try {
            GpuClock clock(device, {.seconds = 0.1});
            measured.push_back({device, clock.copySpeed(own.part(0, 3)), clock.uploadSpeed(own.part(1, 3)),
                                clock.downloadSpeed(own.part(2, 3))});
        } catch (const gpu::Error& error) {
            measured.push_back({.device = device, .failure = error.what()});
        }
    }
    return measured;
}

Report reportOf(const std::vector<DeviceSpeeds>& devices, const std::optional<Display>& display) {
    Report report = reportOnMachine("devices", devices.empty() ? nullptr : &devices.front().device);
    Table gpus{"gpus"};
    for (const DeviceSpeeds& speeds : devices) {
        gpus.rows.push_back(rowOf(speeds));
        if (!speeds.failure.empty())
            report.findings.push_back(
                std::format("Device {} could not be measured: {}.", speeds.device.index, speeds.failure));
    }
    const Row cpu = {{"name", "CPU", cpuName()},
                     {"threads", "Threads", static_cast<double>(cv::getNumThreads()), Unit::Exact}};
    report.tables = {gpus, {"cpus", {cpu}}};

    if (devices.empty()) {
        report.findings.push_back(std::format("There is no GPU to use: {}.", gpu::devices().whyNone));
        report.setting.push_back(exported("why_no_gpu", gpu::devices().whyNone));
    }
    if (display) {
        const bool interop = display->whyNoInterop.empty();
        report.tables.push_back(
            {"displays", {{{"name", "OpenGL renderer", display->renderer}, {"interop", "CUDA interop", interop}}}});
        report.findings.push_back(interop ? "Interop is active: results reach the screen without leaving the GPU."
                                          : std::format("Interop is not active: {}.", display->whyNoInterop));
    }
    if (!devices.empty())
        report.findings.emplace_back(
            "Speeds are measured. Copy counts bytes read and written; transfers are from and to pinned memory.");
    return report;
}

}  // namespace warplight
