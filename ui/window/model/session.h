#pragma once

#include "ui/window/model/export.h"
#include "ui/window/model/inspector.h"
#include "ui/window/model/library.h"
#include "ui/window/model/preview.h"
#include "ui/window/model/recipe_model.h"

namespace warplight::ui {

/// All that a window works on, without a widget: the models, and how each follows the others.
class Session : public QObject {
    Q_OBJECT

public:
    Session();

    /// Needs an open image.
    Snapshot snapshot() const;

    /// In the background. Neither starts while `writing` is busy.
    void exportAs(const Snapshot& snapshot, const ExportOptions& options);
    void copyResult();

    RecipeModel recipe;
    Library library;
    Preview preview;
    Inspector inspector;
    Worker writing;

Q_SIGNALS:
    /// Follows the preview's runs, but only as often as figures can be read, which leaves the time to the image.
    void figuresDue();
    void copied(const QImage& image, const QByteArray& png);
    void succeeded(const QString& message);
    /// It worked, but something was lost.
    void warned(const QString& message);
    void failed(const QString& message);
    /// The recipe is at fault, so its next run makes the message obsolete.
    void recipeFailed(const QString& message);

private:
    QTimer figures_;
};

}  // namespace warplight::ui
