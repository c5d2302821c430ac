#pragma once

#include <QSize>
#include <cstdint>

#include "app/image/image.h"

namespace warplight::ui {

/// A finished image, on the host, on a GPU, or on both. Copies share the pixels, and any thread or stream may read
/// them.
class Picture {
public:
    Picture() = default;
    explicit Picture(Image image);
    /// The stream that made `image` must have been waited for.
    Picture(DeviceImage image, const gpu::Device& device);

    /// The same picture, with a second copy of its pixels or without the GPU's.
    Picture alsoOn(const gpu::Device& device, DeviceImage image) const;
    Picture onHostOnly(Image image) const;

    bool empty() const { return id_ == 0; }
    /// Equal only for pictures with the same pixels.
    std::uint64_t id() const { return id_; }
    Format format() const { return isOnHost() ? host_.format() : planes_.format(); }
    QSize size() const { return {format().width, format().height}; }
    const Levels& levels() const { return isOnHost() ? host_.content.levels : planes_.content.levels; }

    bool isOnHost() const { return !host_.pixels.empty(); }
    /// The GPU that holds `planes`, if any does.
    const gpu::Device* device() const { return device_; }
    const DeviceImage& planes() const { return planes_; }

    // These wait for the GPU if the pixels are only there.
    Image toHost() const;
    cv::Mat read(const cv::Rect& area) const;

private:
    std::uint64_t id_ = 0;
    Image host_;
    DeviceImage planes_;
    const gpu::Device* device_ = nullptr;
};

}  // namespace warplight::ui
