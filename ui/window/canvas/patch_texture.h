#pragma once

#include <QOpenGLTexture>
#include <memory>
#include <optional>

#include "gpu/display/patch_math.h"
#include "gpu/display/shared_texture.h"
#include "ui/window/model/picture.h"
#include "ui/window/model/worker.h"

namespace warplight::ui {

/// What a patch shows: a picture, or its difference from another of the same size.
struct Subject {
    Picture picture;
    Picture other;

    bool isDifference() const { return !other.empty(); }
    /// The GPU that holds all of it, if one does.
    const gpu::Device* device() const;
};

/// A texture that follows a subject and the view of it. Its OpenGL context must be current for every call.
class PatchTexture : public QObject {
    Q_OBJECT

public:
    struct Patch {
        std::pair<std::uint64_t, std::uint64_t> pictures;
        QSize imageSize;
        PatchArea area;

        static Patch of(const Subject& subject, const PatchArea& area);
        bool covers(const Patch& other) const { return pictures == other.pictures && area.covers(other.area); }
    };

    PatchTexture();

    /// The GPU writes the texture, in time for this frame. The subject must live until the stream has passed that.
    void fillOnGpu(const Subject& subject, const PatchArea& area, const gpu::Stream& stream);
    /// Has `generous` made in the background, unless `needed` is here or on its way. Call it for every frame.
    void fillThroughHost(const Subject& subject, const PatchArea& needed, const PatchArea& generous);
    /// Forgets the patch, unless it is of this subject.
    void keepOnly(const Subject& subject);

    /// What the texture holds, which may be out of date.
    const std::optional<Patch>& held() const { return held_; }
    bool holds(const Subject& subject, const PatchArea& area) const;
    void bind() const { front_.texture->bind(0); }

Q_SIGNALS:
    /// It needs another frame.
    void changed();
    void failed(const QString& message);

private:
    struct Storage {
        std::unique_ptr<QOpenGLTexture> texture;
        std::unique_ptr<gpu::SharedTexture> shared;  // Destroyed first.

        void reserve(const PatchArea& area);
    };

    struct Arrival {
        Patch patch;
        cv::Mat texels;
        int uploadedRows = 0;
    };

    void uploadSlice();

    Storage front_;
    Storage back_;  ///< Takes the host's slices, so that no frame shows half a patch.
    std::optional<Patch> held_;
    std::optional<Patch> ordered_;
    std::optional<Arrival> arrived_;
    std::optional<Arrival> uploading_;
    Worker worker_;
};

}  // namespace warplight::ui
