#include "ui/window/canvas/patch_texture.h"

#include <algorithm>

#include "app/image/patch.h"
#include "gpu/display/patch.h"

namespace warplight::ui {
namespace {

gpu::Buffer texelsOnGpu(const Subject& subject, const PatchArea& area, const gpu::Stream& stream) {
    const auto source = [](const Picture& picture) {
        return gpu::texelSource(picture.planes().pixels.view(), picture.levels());
    };
    return subject.isDifference() ? gpu::differencePatch(source(subject.picture), source(subject.other), area, stream)
                                  : gpu::meanPatch(source(subject.picture), area, stream);
}

cv::Mat texelsOnHost(const Subject& subject, const PatchArea& area) {
    if (subject.device() == nullptr) {
        const Image image = subject.picture.toHost();
        return subject.isDifference() ? differencePatch(image, subject.other.toHost(), area) : meanPatch(image, area);
    }
    const gpu::Stream stream(*subject.device());
    const gpu::Buffer made = texelsOnGpu(subject, area, stream);
    cv::Mat texels(area.down.count, area.across.count, CV_32FC4);
    gpu::copyBytes(made.data(), texels.data, made.bytes(), stream);
    stream.wait();
    return texels;
}

}  // namespace

const gpu::Device* Subject::device() const {
    return !isDifference() || other.device() == picture.device() ? picture.device() : nullptr;
}

PatchTexture::Patch PatchTexture::Patch::of(const Subject& subject, const PatchArea& area) {
    return {{subject.picture.id(), subject.other.id()}, subject.picture.size(), area};
}

/// Only grows, and in steps, because registering a texture is slow.
void PatchTexture::Storage::reserve(const PatchArea& area) {
    constexpr int kStep = 256;
    const QSize had = texture ? QSize(texture->width(), texture->height()) : QSize();
    const QSize size = had.expandedTo({roundUp(area.across.count, kStep), roundUp(area.down.count, kStep)});
    if (size == had) return;
    shared.reset();
    texture = std::make_unique<QOpenGLTexture>(QOpenGLTexture::Target2D);
    texture->setFormat(QOpenGLTexture::RGBA32F);
    texture->setSize(size.width(), size.height());
    texture->setMinMagFilters(QOpenGLTexture::Linear, QOpenGLTexture::Linear);
    texture->setWrapMode(QOpenGLTexture::ClampToEdge);
    texture->allocateStorage(QOpenGLTexture::RGBA, QOpenGLTexture::Float32);
}

PatchTexture::PatchTexture() { connect(&worker_, &Worker::failed, this, &PatchTexture::failed); }

bool PatchTexture::holds(const Subject& subject, const PatchArea& area) const {
    return held_ && held_->covers(Patch::of(subject, area));
}

void PatchTexture::keepOnly(const Subject& subject) {
    const auto isOfSubject = [&](const std::optional<Patch>& patch) {
        return patch && patch->pictures == Patch::of(subject, {}).pictures;
    };
    if (!isOfSubject(held_)) held_.reset();
    if (isOfSubject(ordered_)) return;
    worker_.cancel();
    ordered_.reset();
    arrived_.reset();
    uploading_.reset();
}

void PatchTexture::fillOnGpu(const Subject& subject, const PatchArea& area, const gpu::Stream& stream) {
    if (holds(subject, area)) return;
    keepOnly({});
    front_.reserve(area);
    if (!front_.shared) front_.shared = std::make_unique<gpu::SharedTexture>(front_.texture->textureId(), stream);
    front_.shared->fill(texelsOnGpu(subject, area, stream), area.across.count, area.down.count);
    held_ = Patch::of(subject, area);
}

void PatchTexture::fillThroughHost(const Subject& subject, const PatchArea& needed, const PatchArea& generous) {
    uploadSlice();
    if (ordered_ ? ordered_->covers(Patch::of(subject, needed)) : holds(subject, needed)) return;
    ordered_ = Patch::of(subject, generous);
    worker_.follow([this, subject, patch = *ordered_](const Job&) {
        return [this, arrival = Arrival{patch, texelsOnHost(subject, patch.area)}] {
            arrived_ = arrival;
            Q_EMIT changed();
        };
    });
}

void PatchTexture::uploadSlice() {
    constexpr std::size_t kSliceBytes = std::size_t{6} << 20U;  // About 3 ms from pageable memory.
    if (!uploading_) uploading_ = std::exchange(arrived_, {});
    if (!uploading_) return;

    auto& [patch, texels, top] = *uploading_;
    const int rows = std::min(texels.rows - top, static_cast<int>(kSliceBytes / texels.step));
    back_.reserve(patch.area);
    back_.texture->setData(0, top, 0, texels.cols, rows, 1, QOpenGLTexture::RGBA, QOpenGLTexture::Float32,
                           texels.ptr(top));
    top += rows;
    if (top == texels.rows) {
        std::swap(front_, back_);
        held_ = patch;
        uploading_.reset();
    }
    if (uploading_ || arrived_) Q_EMIT changed();
}

}  // namespace warplight::ui
