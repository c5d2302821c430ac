#include "ui/window/shell/status_bar.h"

#include <QLabel>
#include <QProgressBar>
#include <algorithm>

#include "ui/window/look/controls.h"
#include "ui/window/look/theme.h"
#include "ui/window/model/conversions.h"

namespace warplight::ui {

StatusBar::StatusBar(Session& session)
    : session_(session),
      image_(plainLabel()),
      pages_(new Slider),
      pixel_(plainLabel()),
      activity_(plainLabel()),
      progress_(new QProgressBar),
      backend_(plainLabel()) {
    setSizeGripEnabled(false);
    describe(image_, "Image", "The size and type of the image, and of the result if that differs");
    describe(pages_, "Page", "The page of the stack (Page Up and Page Down)");
    describe(pixel_, "Pixel", "The raw values under the cursor: the original's, then the result's");
    describe(progress_, "Progress");
    describe(backend_, "Back end");
    for (QWidget* part : std::initializer_list<QWidget*>{image_, pages_, pixel_, activity_, progress_, backend_}) {
        part->setObjectName(part->accessibleName());
        addPermanentWidget(part, part == pixel_ ? 1 : 0);
    }
    for (QLabel* label : {image_, activity_, backend_}) {
        setRole(label, Role::Muted);
        label->setMinimumWidth(1);
    }
    pixel_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    pages_->setFixedWidth(130);
    pages_->hide();
    progress_->setFixedSize(110, 6);
    progress_->setTextVisible(false);

    connect(pages_, &QSlider::valueChanged, &session.library, &Library::showPage);
    connect(&session.library, &Library::pageChanged, this, &StatusBar::showImage);
    connect(&session.library, &Library::fileIndexChanged, this, &StatusBar::showImage);
    connect(&session, &Session::figuresDue, this, &StatusBar::showImage);
    connect(&session, &Session::figuresDue, this, &StatusBar::showBackend);
    connect(&session.inspector, &Inspector::probed, this, &StatusBar::showPixel);
    watch(session.writing, "Exporting");
    watch(session.library.reading(), "Opening");
    watch(session.preview.filtering(), "Filtering");
    watch(session.preview.comparison(), "Comparing");
    showActivity();
}

void StatusBar::watch(const Worker& worker, const QString& name) {
    auto* delay = new QTimer(this);
    delay->setSingleShot(true);
    delay->setInterval(std::chrono::milliseconds(250));
    connect(delay, &QTimer::timeout, this, &StatusBar::showActivity);
    const std::size_t index = activities_.size();
    activities_.push_back({&worker, name, delay});
    const auto advance = [this, index](std::optional<double> progress) {
        activities_[index].progress = progress;
        showActivity();
    };
    connect(&worker, &Worker::progressed, this, advance);
    connect(&worker, &Worker::busyChanged, this, [delay, advance] {
        delay->start();
        advance({});
    });
}

void StatusBar::showActivity() {
    const auto shown = std::ranges::find_if(
        activities_, [](const Activity& activity) { return activity.worker->busy() && !activity.delay->isActive(); });
    activity_->setVisible(shown != activities_.end());
    progress_->setVisible(shown != activities_.end());
    if (shown == activities_.end()) return;
    activity_->setText(shown->name);
    progress_->setRange(0, shown->progress ? 100 : 0);
    progress_->setValue(qRound(100 * shown->progress.value_or(0)));
}

void StatusBar::showImage() {
    const Library& library = session_.library;
    if (!library.opened()) return;
    const Format source = library.opened()->document.pages[library.page()].image.format();
    const Picture& result = session_.preview.run().result;
    QStringList parts = {fontMetrics().elidedText(library.opened()->name, Qt::ElideMiddle, 190)};
    if (library.files().size() > 1)
        parts.back() += QString(" (%1 of %2)").arg(library.fileIndex() + 1).arg(library.files().size());
    parts << textOf(source);
    if (session_.preview.isCurrent() && result.format() != source) parts.back() += "  →  " + textOf(result.format());
    if (library.pageCount() > 1)
        parts << QString("Page %1 of %2")
                     .arg(library.page() + 1, QString::number(library.pageCount()).size(), 10, QChar(0x2007))
                     .arg(library.pageCount());
    image_->setText(parts.join("    "));

    const QSignalBlocker quiet(pages_);
    pages_->setVisible(library.pageCount() > 1);
    pages_->setRange(0, library.pageCount() - 1);
    pages_->setValue(library.page());
}

void StatusBar::showDisplayPath(const DisplayPath& path) {
    path_ = path;
    showBackend();
}

void StatusBar::showBackend() {
    const BackendChoice& ranOn = session_.preview.run().ranOn;
    QString text = QString::fromStdString(ranOn.description());
    if (ranOn.device == nullptr && ranOn.whyCpu.empty() && session_.preview.backend().backend != Backend::Cpu)
        text = session_.preview.filtering().busy() ? "Starting CUDA" : "";
    if (ranOn.device != nullptr && path_.interop) text += " · OpenGL interop";
    if (ranOn.device != nullptr && !path_.whyNoInterop.isEmpty()) text += " · through the host: " + path_.whyNoInterop;
    backend_->setText(text);
    backend_->setToolTip("Filters run on " + text + "\nOpenGL runs on " + path_.renderer);
}

void StatusBar::showPixel(QPoint pixel, const QStringList& before, const QStringList& after) {
    const QString values = (before.isEmpty() || before == after ? "" : before.join(' ') + "  →  ") + after.join(' ');
    pixel_->setText(after.isEmpty() ? "" : QString("%1, %2:   %3").arg(pixel.x()).arg(pixel.y()).arg(values));
}

}  // namespace warplight::ui
