#include "ui/window/model/inspector.h"

#include <QStringList>

#include "gpu/runtime/error.h"
#include "ui/window/model/conversions.h"

namespace warplight::ui {
namespace {

Histogram histogramIn(int bins, const Picture& picture, const Job& job) {
    if (picture.device() == nullptr) return histogramOf(picture.toHost(), bins, picture.levels(), job);
    return histogramOf(picture.planes(), bins, picture.levels(), gpu::Stream(*picture.device()));
}

Histogram histogramToPlot(const Picture& picture, const Job& job) {
    const auto cores = picture.device() == nullptr ? claimAllCores() : std::unique_lock<std::mutex>();
    return histogramIn(256, picture, job);
}

RectangleSums sumsOf(const Picture& picture, const Job& job) {
    try {
        if (picture.device() != nullptr) return {picture.planes(), gpu::Stream(*picture.device())};
    } catch (const gpu::OutOfMemory&) {
        return RectangleSums(picture.toHost(), job);
    }
    const auto cores = claimAllCores();
    return RectangleSums(picture.toHost(), job);
}

QStringList samplesAt(const Picture& picture, QPoint pixel) {
    return sampleTexts(picture.read({pixel.x(), pixel.y(), 1, 1}), 0, 0);
}

}  // namespace

std::optional<Levels> fitContrast(const Picture& picture) {
    constexpr double kClipped = 0.0005;
    const Histogram histogram = histogramIn(65536, picture, {});
    Levels range = histogram.quantiles(kClipped, 1 - kClipped);
    if (range.span() <= 0) range = histogram.quantiles(0, 1);
    if (range.span() <= 0) return {};
    const Levels& levels = picture.levels();
    return Levels{(range.black - levels.black) / levels.span(), (range.white - levels.black) / levels.span()};
}

Inspector::Inspector() { connect(&measuring_, &Worker::failed, this, &Inspector::failed); }

void Inspector::setPictures(const Picture& original, const Picture& result) {
    original_ = original;
    result_ = result;
    count();
    if (cursor_) probe();
    if (!selection_.isEmpty()) measure();
}

void Inspector::setCursor(std::optional<QPoint> pixel) {
    if (std::exchange(cursor_, pixel) != pixel) probe();
}

void Inspector::setSelection(const QRect& selection) {
    if (std::exchange(selection_, selection) != selection) measure();
}

void Inspector::count() {
    counting_.follow([this, original = original_, result = result_](const Job& job) {
        const Histogram& before = before_.of(original, histogramToPlot, job);
        return [this, before, after = result.id() == original.id() ? before : histogramToPlot(result, job)] {
            Q_EMIT counted(before, after);
        };
    });
}

void Inspector::probe() {
    if (!cursor_ || !QRect({}, result_.size()).contains(*cursor_)) {
        probing_.cancel();
        Q_EMIT probed({}, {}, {});
        return;
    }
    probing_.follow([this, original = original_, result = result_, pixel = *cursor_](const Job&) {
        const QStringList before = original.size() == result.size() ? samplesAt(original, pixel) : QStringList();
        return [this, pixel, before, after = samplesAt(result, pixel)] { Q_EMIT probed(pixel, before, after); };
    });
}

void Inspector::measure() {
    if (selection_.isEmpty() || result_.empty()) {
        Q_EMIT measured({}, {});
        measuring_.replace([this](const Job&) {
            sums_ = {};  // Sixteen bytes a sample.
            return Worker::Delivery();
        });
        return;
    }
    measuring_.follow([this, result = result_, area = selection_](const Job& job) {
        const cv::Rect rectangle(area.x(), area.y(), area.width(), area.height());
        return [this, area, channels = sums_.of(result, sumsOf, job).measure(rectangle)] {
            Q_EMIT measured(area, channels);
        };
    });
}

}  // namespace warplight::ui
