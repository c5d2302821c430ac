#pragma once

#include <QOpenGLFunctions>
#include <QOpenGLShaderProgram>
#include <QOpenGLVertexArrayObject>

#include "ui/window/canvas/scene.h"

namespace warplight::ui {

/// How pixels reach the screen.
struct DisplayPath {
    QString renderer;  ///< OpenGL's name for it.
    bool interop = false;
    QString whyNoInterop;  ///< Empty until a GPU has something to show.

    bool operator==(const DisplayPath&) const = default;
};

/// Draws scenes with OpenGL. Its context must be current for every call, construction and destruction included.
class Renderer : public QObject {
    Q_OBJECT

public:
    /// Throws Error if OpenGL is too old.
    Renderer();
    ~Renderer() override;

    /// Returns whether the frame is final. If it is not, `changed` follows.
    bool draw(const Scene& scene, double pixelRatio);
    const DisplayPath& path() const { return path_; }

Q_SIGNALS:
    void changed();
    void failed(const QString& message);

private:
    struct Textures {
        PatchTexture detail;
        PatchTexture overview;  ///< Fills in around the detail while the host catches up with a zoom or a pan.
    };

    void connectTo(const gpu::Device& device);
    void releaseGpu();
    bool fillOnGpu(PatchTexture& texture, const Subject& subject, const PatchArea& area);
    bool fill(Textures& textures, const Subject& subject, const Viewport& viewport);
    void setLook(const Scene& scene, Layer layer);
    void drawPatch(const PatchTexture& texture, const Scene& scene, const Pane& pane);
    Textures& texturesOf(Layer layer) { return (*layers_)[static_cast<std::size_t>(layer)]; }

    QOpenGLFunctions gl_;
    QOpenGLShaderProgram program_;
    QOpenGLVertexArrayObject noVertices_;
    QOpenGLTexture profileTexture_{QOpenGLTexture::Target3D};
    cv::Mat profile_;
    DisplayPath path_;
    std::optional<gpu::Stream> stream_;
    std::vector<Subject> beingRead_;  ///< By the stream.
    std::optional<std::array<Textures, kLayers.size()>> layers_;
};

}  // namespace warplight::ui
