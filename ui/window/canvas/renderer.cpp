#include "ui/window/canvas/renderer.h"

#include <algorithm>

#include <QVector2D>

#include "app/error.h"
#include "gpu/runtime/error.h"
#include "ui/window/look/theme.h"
#include "ui/window/model/colour_profile.h"

namespace warplight::ui {
namespace {

constexpr double kMarginForPanning = 0.15;
constexpr int kOverviewSide = 640;

PatchArea overviewOf(QSize size) {
    const QSize reduced =
        size.scaled(size.boundedTo({kOverviewSide, kOverviewSide}), Qt::KeepAspectRatio).expandedTo({1, 1});
    return {{reduced.width(), 0, reduced.width()}, {reduced.height(), 0, reduced.height()}};
}

}  // namespace

Renderer::Renderer() {
    gl_.initializeOpenGLFunctions();
    path_.renderer = reinterpret_cast<const char*>(gl_.glGetString(GL_RENDERER));
    if (!program_.addCacheableShaderFromSourceFile(QOpenGLShader::Vertex, ":/shaders/patch.vert") ||
        !program_.addCacheableShaderFromSourceFile(QOpenGLShader::Fragment, ":/shaders/patch.frag") || !program_.link())
        throw Error("The image cannot be shown: Warplight needs OpenGL 3.3. " + program_.log().toStdString());
    noVertices_.create();

    profileTexture_.setFormat(QOpenGLTexture::RGBA16_UNorm);
    profileTexture_.setSize(kProfileSide, kProfileSide, kProfileSide);
    profileTexture_.setMinMagFilters(QOpenGLTexture::Linear, QOpenGLTexture::Linear);
    profileTexture_.setWrapMode(QOpenGLTexture::ClampToEdge);
    profileTexture_.allocateStorage(QOpenGLTexture::RGBA, QOpenGLTexture::UInt16);
    releaseGpu();
}

Renderer::~Renderer() { layers_.reset(); }

/// Starts afresh with textures that no GPU has registered. Unregistering waits for the stream.
void Renderer::releaseGpu() {
    for (Textures& textures : layers_.emplace()) {
        for (const PatchTexture* texture : {&textures.detail, &textures.overview}) {
            connect(texture, &PatchTexture::changed, this, &Renderer::changed);
            connect(texture, &PatchTexture::failed, this, &Renderer::failed);
        }
    }
    beingRead_.clear();
}

void Renderer::connectTo(const gpu::Device& device) {
    if (stream_ && &stream_->device() == &device) return;
    if (stream_) releaseGpu();
    stream_.emplace(device);
    path_.whyNoInterop = QString::fromStdString(gpu::whyNoInterop(*stream_));
    path_.interop = path_.whyNoInterop.isEmpty();
}

bool Renderer::draw(const Scene& scene, double pixelRatio) {
    try {
        if (!beingRead_.empty()) stream_->wait();  // For the last frame's work, which is long done.
        beingRead_.clear();
        if (const gpu::Device* device = scene.result.device()) connectTo(*device);
    } catch (const gpu::Error& error) {
        beingRead_.clear();
        path_ = {path_.renderer, false, error.what()};
    }

    const std::vector<Pane> panes = scene.panes();
    bool final = true;
    for (const Layer layer : kLayers) {
        const Subject subject = scene.subjectOf(layer);
        Textures& textures = texturesOf(layer);
        if (!subject.picture.empty() && std::ranges::contains(panes, layer, &Pane::layer)) {
            final &= fill(textures, subject, scene.viewport);
        } else {
            textures.detail.keepOnly(subject);
            textures.overview.keepOnly(subject);
        }
    }

    const QColor background = theme().canvas;
    gl_.glClearColor(background.redF(), background.greenF(), background.blueF(), 1);
    gl_.glClear(GL_COLOR_BUFFER_BIT);
    const QOpenGLVertexArrayObject::Binder bound(&noVertices_);
    program_.bind();
    program_.setUniformValue("checkerSide", static_cast<float>(8 * pixelRatio));
    program_.setUniformValue("checkerGreys", theme().dark ? QVector2D(0.28F, 0.4F) : QVector2D(0.78F, 0.96F));
    gl_.glEnable(GL_SCISSOR_TEST);
    for (const Pane& pane : panes) {
        // Rather than a blank, the result stays until the host has the original ready.
        const Layer layer = scene.peeking && !texturesOf(pane.layer).detail.held() ? Layer::Result : pane.layer;
        setLook(scene, layer);
        if (!final) drawPatch(texturesOf(layer).overview, scene, pane);
        drawPatch(texturesOf(layer).detail, scene, pane);
    }
    gl_.glDisable(GL_SCISSOR_TEST);
    return final;
}

bool Renderer::fillOnGpu(PatchTexture& texture, const Subject& subject, const PatchArea& area) {
    if (!path_.interop || subject.device() != &stream_->device()) return false;
    try {
        if (!texture.holds(subject, area)) beingRead_.push_back(subject);
        texture.fillOnGpu(subject, area, *stream_);
    } catch (const gpu::OutOfMemory&) {
        return false;
    } catch (const gpu::Error& error) {
        path_ = {path_.renderer, false, error.what()};
    }
    return path_.interop;
}

bool Renderer::fill(Textures& textures, const Subject& subject, const Viewport& viewport) {
    const QSize size = subject.picture.size();
    const PatchArea needed = viewport.visibleArea(size);
    if (fillOnGpu(textures.detail, subject, needed)) {
        textures.overview.keepOnly({});
        return true;
    }

    textures.detail.fillThroughHost(subject, needed, viewport.visibleArea(size, kMarginForPanning));
    const bool sharp = textures.detail.holds(subject, needed);
    textures.overview.keepOnly(subject);
    if (sharp && !needed.isWhole()) textures.overview.fillThroughHost(subject, overviewOf(size), overviewOf(size));
    return sharp;
}

void Renderer::setLook(const Scene& scene, Layer layer) {
    const Levels contrast = scene.contrast.value_or(Levels{0, 1});
    const bool isDifference = layer == Layer::Difference;
    program_.setUniformValue(
        "contrast", isDifference ? QVector2D(0, 1.F / scene.gain()) : QVector2D(contrast.black, contrast.white));
    program_.setUniformValue("profiled", static_cast<GLint>(!isDifference && !scene.profile.empty()));
    program_.setUniformValue("profile", 1);
    if (profile_.data != scene.profile.data && !scene.profile.empty())
        profileTexture_.setData(QOpenGLTexture::RGBA, QOpenGLTexture::UInt16, scene.profile.ptr());
    profile_ = scene.profile;
    profileTexture_.bind(1);
}

void Renderer::drawPatch(const PatchTexture& texture, const Scene& scene, const Pane& pane) {
    if (!texture.held()) return;
    const auto& [across, down] = texture.held()->area;
    const QRectF image = scene.viewport.placementOf(texture.held()->imageSize).translated(pane.origin);
    const QSizeF texel(image.width() / across.reduced, image.height() / down.reduced);
    const QRectF patch(image.x() + across.first * texel.width(), image.y() + down.first * texel.height(),
                       across.count * texel.width(), down.count * texel.height());
    const QRect box = (patch & pane.clip).adjusted(0.01, 0.01, -0.01, -0.01).toAlignedRect();
    if (!patch.intersects(pane.clip)) return;

    gl_.glScissor(box.x(), scene.size.height() - box.y() - box.height(), box.width(), box.height());
    texture.bind();
    program_.setUniformValue("texelCount", QVector2D(across.count, down.count));
    program_.setUniformValue("corner", QVector2D(patch.x(), scene.size.height() - patch.y()));
    program_.setUniformValue("texelsPerPixel", QVector2D(1 / texel.width(), 1 / texel.height()));
    gl_.glDrawArrays(GL_TRIANGLES, 0, 3);
}

}  // namespace warplight::ui
