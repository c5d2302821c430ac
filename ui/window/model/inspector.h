#pragma once

#include <QRect>
#include <optional>

#include "app/image/histogram.h"
#include "app/image/integral_table.h"
#include "ui/window/model/picture.h"
#include "ui/window/model/worker.h"

namespace warplight::ui {

/// Display contrast that spans all but the outermost samples, as shares of the picture's levels. None if it is flat.
std::optional<Levels> fitContrast(const Picture& picture);

/// Measures the original and the result in the background, on the back end that holds them.
class Inspector : public QObject {
    Q_OBJECT

public:
    Inspector();

    void setPictures(const Picture& original, const Picture& result);
    /// A pixel of the result.
    void setCursor(std::optional<QPoint> pixel);
    /// Pixels of the result; empty for none.
    void setSelection(const QRect& selection);

Q_SIGNALS:
    void counted(const warplight::Histogram& before, const warplight::Histogram& after);
    /// `before` is empty if the original has another size, and both are without a cursor.
    void probed(QPoint pixel, const QStringList& before, const QStringList& after);
    /// For each channel; for none without a selection.
    void measured(const QRect& selection, const std::vector<warplight::RectangleStatistics>& channels);
    void failed(const QString& message);

private:
    /// What is worked out from a picture, until another is asked about.
    template <class T>
    struct Memo {
        std::uint64_t picture = 0;
        std::optional<T> value;

        const T& of(const Picture& subject, T (*make)(const Picture&, const Job&), const Job& job) {
            if (picture != subject.id()) value.reset();
            if (!value) value = make(subject, job);
            picture = subject.id();
            return *value;
        }
    };

    void count();
    void probe();
    void measure();

    Picture original_;
    Picture result_;
    std::optional<QPoint> cursor_;
    QRect selection_;

    Memo<Histogram> before_;    ///< The counting thread's.
    Memo<RectangleSums> sums_;  ///< The measuring thread's.
    Worker counting_;
    Worker probing_;
    Worker measuring_;
};

}  // namespace warplight::ui
