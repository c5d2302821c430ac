#include "ui/window/model/session.h"

#include <QBuffer>
#include <QColorSpace>

#include "app/text.h"
#include "ui/window/model/conversions.h"

namespace warplight::ui {

Session::Session() {
    connect(&recipe, &RecipeModel::changed, this, [this] { preview.setRecipe(recipe.viewedRecipe()); });
    connect(&library, &Library::pageChanged, this,
            [this] { preview.setSource(Picture(library.opened()->document.pages[library.page()].image)); });

    figures_.setSingleShot(true);
    figures_.setInterval(std::chrono::milliseconds(100));
    connect(&preview, &Preview::ran, this, [this] {
        if (!figures_.isActive()) figures_.start();
    });
    connect(&figures_, &QTimer::timeout, this, [this] {
        const Pipeline::Run& run = preview.run();
        inspector.setPictures(run.original, run.result.empty() ? run.original : run.result);
        Q_EMIT figuresDue();
    });

    connect(&preview, &Preview::failed, this, &Session::recipeFailed);
    connect(&library, &Library::failed, this, &Session::failed);
    connect(&inspector, &Inspector::failed, this, &Session::failed);
    connect(&writing, &Worker::failed, this, &Session::failed);
    connect(&library, &Library::failed, this, [this] {
        if (!library.opened()) library.openSample();
    });
}

Snapshot Session::snapshot() const {
    return {library.opened(), library.page(), preview.recipe(), preview.backend(),
            preview.isCurrent() ? preview.run().result : Picture()};
}

void Session::exportAs(const Snapshot& snapshot, const ExportOptions& options) {
    if (writing.busy()) return;
    writing.follow([this, snapshot, options](const Job& job) {
        return [this, written = exportResult(snapshot, options, job)] {
            QString message = "Exported " + textOf(written.paths.front());
            if (written.paths.size() > 1) message += QString(" and %1 more").arg(written.paths.size() - 1);
            if (written.notes.empty()) {
                Q_EMIT succeeded(message);
            } else {
                Q_EMIT warned(message + "\n" + QString::fromStdString(join(written.notes, "\n")));
            }
        };
    });
}

void Session::copyResult() {
    if (writing.busy()) return;
    writing.follow([this, shown = snapshot()](const Job& job) {
        QImage image = toQImage(shown.resultImage(job));
        const QByteArray& icc = shown.opened->document.pages[shown.page].metadata.icc;
        if (!icc.isEmpty()) image.setColorSpace(QColorSpace::fromIccProfile(icc));
        // Encoded now, or the GUI thread would have to when another program pastes.
        constexpr int kLightCompression = 80;
        QBuffer png;
        image.save(&png, "PNG", kLightCompression);
        return [this, image, bytes = png.data()] { Q_EMIT copied(image, bytes); };
    });
}

}  // namespace warplight::ui
