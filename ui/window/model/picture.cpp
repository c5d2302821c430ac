#include "ui/window/model/picture.h"

#include <atomic>

#include "app/engine/transfer.h"
#include "gpu/kernels/geometry.h"

namespace warplight::ui {
namespace {

std::uint64_t newId() {
    static std::atomic<std::uint64_t> last = 0;
    return ++last;
}

}  // namespace

Picture::Picture(Image image) : id_(newId()), host_(std::move(image)) {}

Picture::Picture(DeviceImage image, const gpu::Device& device)
    : id_(newId()), planes_(std::move(image)), device_(&device) {}

Picture Picture::alsoOn(const gpu::Device& device, DeviceImage image) const {
    Picture both = *this;
    both.planes_ = std::move(image);
    both.device_ = &device;
    return both;
}

Picture Picture::onHostOnly(Image image) const {
    Picture moved;
    moved.id_ = id_;
    moved.host_ = std::move(image);
    return moved;
}

Image Picture::toHost() const { return isOnHost() ? host_ : download(planes_, gpu::Stream(*device_)); }

cv::Mat Picture::read(const cv::Rect& area) const {
    if (isOnHost()) return host_.pixels(area).clone();
    const gpu::Stream stream(*device_);
    const gpu::Image part(format().withSize(area.width, area.height), stream);
    gpu::crop(planes_.pixels.view(), part.view(), area.x, area.y, stream);
    return download({part, planes_.content}, stream).pixels;
}

}  // namespace warplight::ui
