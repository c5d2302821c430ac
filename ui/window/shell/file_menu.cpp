#include "ui/window/shell/file_menu.h"

#include <QApplication>
#include <QClipboard>
#include <QFileDialog>
#include <QLineEdit>
#include <QMimeData>

#include "ui/window/files/export_dialog.h"
#include "ui/window/model/conversions.h"
#include "ui/window/shell/commands.h"

namespace warplight::ui {
namespace {

constexpr const char* kPng = "image/png";

QString imageFilter() {
    QStringList patterns;
    for (const FormatTraits& traits : fileFormats())
        for (const std::string_view extension : traits.extensions) patterns << "*" + QString::fromUtf8(extension);
    return "Images (" + patterns.join(' ') + ");;All files (*)";
}

/// A file manager gives addresses, and a terminal plain text.
QString localPathIn(const QMimeData& data) {
    const QString text = data.text().trimmed();
    const QUrl address = data.hasUrls()         ? data.urls().value(0)
                         : text.startsWith('/') ? QUrl::fromLocalFile(text)
                                                : QUrl(text);
    return address.toLocalFile();
}

}  // namespace

FileMenu::FileMenu(Session& session, QWidget* parent) : QMenu("&File", parent), session_(session) {
    addOpening();
    addSeparator();
    addMoving();
    addSeparator();
    addWriting();
    connect(&session.library, &Library::folderOpened, this, &FileMenu::remember);
    connect(&session.library, &Library::documentChanged, this, [this](bool stepped) {
        if (!stepped) remember(session_.library.opened()->path);
    });
}

void FileMenu::addOpening() {
    opening = addCommand(this, "&Open an image…", "open", {Qt::CTRL | Qt::Key_O}, [this] {
        openPath(pathOf(QFileDialog::getOpenFileName(parentWidget(), "Open an image", startFolder(), imageFilter())));
    });
    addCommand(this, "Open a &folder…", "folder", {Qt::CTRL | Qt::SHIFT | Qt::Key_O}, [this] {
        openPath(pathOf(QFileDialog::getExistingDirectory(parentWidget(), "Open a folder", startFolder())));
    });
    QMenu* recent = addMenu("Open &recent");
    recent->setObjectName("recent");
    connect(recent, &QMenu::aboutToShow, this, [this, recent] {
        recent->clear();
        for (const QString& path : recent_)
            recent->addAction(QString(path).replace("&", "&&"), this, [this, path] { openPath(pathOf(path)); });
        recent->addSeparator();
        recent->addAction("The built-in sample", &session_.library, &Library::openSample);
    });
    addCommand(this, "&Paste an image", "paste", {Qt::CTRL | Qt::Key_V}, [this] {
        if (const QMimeData* contents = QGuiApplication::clipboard()->mimeData()) openData(*contents);
    });
}

void FileMenu::addMoving() {
    Library& library = session_.library;
    QAction* previous = addCommand(this, "Previous image", "previous", {Qt::Key_Left, Qt::ALT | Qt::Key_Left},
                                   [&library] { library.showFile(library.fileIndex() - 1); });
    QAction* next = addCommand(this, "Next image", "next", {Qt::Key_Right, Qt::ALT | Qt::Key_Right},
                               [&library] { library.showFile(library.fileIndex() + 1); });
    QAction* back =
        addCommand(this, "Previous page", {}, {Qt::Key_PageUp}, [&library] { library.showPage(library.page() - 1); });
    QAction* on =
        addCommand(this, "Next page", {}, {Qt::Key_PageDown}, [&library] { library.showPage(library.page() + 1); });
    const auto enable = [=, &library] {
        for (QAction* action : {previous, next}) action->setEnabled(library.files().size() > 1);
        for (QAction* action : {back, on}) action->setEnabled(library.pageCount() > 1);
    };
    connect(&library, &Library::filesChanged, this, enable);
    connect(&library, &Library::documentChanged, this, enable);
    enable();
}

void FileMenu::addWriting() {
    exporting = addCommand(this, "&Export…", "export", {Qt::CTRL | Qt::Key_E, Qt::CTRL | Qt::Key_S}, [this] {
        if (auto* field = qobject_cast<QLineEdit*>(QApplication::focusWidget()))
            field->clearFocus();  // Its text counts.
        const Snapshot shown = session_.snapshot();
        auto* dialog = new ExportDialog(shown, parentWidget());
        connect(dialog, &ExportDialog::confirmed, this,
                [this, shown](const ExportOptions& options) { session_.exportAs(shown, options); });
        dialog->open();
    });
    QAction* copying =
        addCommand(this, "&Copy the result", "copy", {Qt::CTRL | Qt::Key_C}, [this] { session_.copyResult(); });
    connect(&session_, &Session::copied, this, [this](const QImage& image, const QByteArray& png) {
        auto* contents = new QMimeData;
        contents->setData(kPng, png);
        contents->setImageData(image);
        QGuiApplication::clipboard()->setMimeData(contents);
        Q_EMIT session_.succeeded("Copied the result, in 8 bits");
    });
    const auto enable = [this, copying] {
        for (QAction* action : {exporting, copying})
            action->setEnabled(session_.library.opened() && !session_.writing.busy());
    };
    connect(&session_.library, &Library::documentChanged, this, enable);
    connect(&session_.writing, &Worker::busyChanged, this, enable);
    enable();
}

bool FileMenu::canOpen(const QMimeData& data) { return data.hasImage() || !localPathIn(data).isEmpty(); }

void FileMenu::openData(const QMimeData& data) {
    if (const QString path = localPathIn(data); !path.isEmpty()) {
        openPath(pathOf(path));
    } else if (data.hasFormat(kPng)) {
        session_.library.openPasted([png = data.data(kPng)] { return QImage::fromData(png); });
    } else {
        session_.library.openPasted([image = data.imageData().value<QImage>()] { return image; });
    }
}

void FileMenu::openPath(const std::filesystem::path& path) {
    if (textOf(path).endsWith(".json", Qt::CaseInsensitive)) {
        Q_EMIT recipeOffered(path);
    } else if (!path.empty()) {
        session_.library.open(path);
    }
}

void FileMenu::remember(const std::filesystem::path& path) {
    constexpr int kMostRecent = 10;
    if (path.empty()) return;
    recent_.removeAll(textOf(path));
    recent_ = QStringList{textOf(path)} + recent_.mid(0, kMostRecent - 1);
    Q_EMIT recentChanged();
}

QString FileMenu::startFolder() const { return recent_.isEmpty() ? QString() : QFileInfo(recent_.front()).path(); }

}  // namespace warplight::ui
