#include "ui/window/files/filmstrip.h"

#include <QAbstractListModel>
#include <QCache>
#include <QPainter>
#include <QStyledItemDelegate>

#include "app/files/read.h"
#include "ui/window/look/icon.h"
#include "ui/window/look/theme.h"
#include "ui/window/model/conversions.h"

namespace warplight::ui {
namespace {

constexpr QSize kCell(108, 88);

class Thumbnails : public QAbstractListModel {
public:
    Thumbnails(const Library& library, QObject* parent) : QAbstractListModel(parent) {
        connect(&library, &Library::filesChanged, this, [this, &library] {
            beginResetModel();
            reader_.cancel();
            files_ = library.files();
            images_.clear();
            wanted_.clear();
            endResetModel();
        });
    }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(files_.size());
    }

    QVariant data(const QModelIndex& index, int role) const override {
        if (role == Qt::DisplayRole || role == Qt::ToolTipRole) return textOf(files_[index.row()].filename());
        return role == Qt::DecorationRole && images_.contains(index.row()) ? *images_[index.row()] : QVariant();
    }

    /// The latest wish is served first, and the oldest ones are forgotten: they have scrolled out of view.
    void want(int row) {
        constexpr int kMostWanted = 64;
        if (!wanted_.contains(row)) wanted_.prepend(row);
        if (wanted_.size() > kMostWanted) wanted_.removeLast();
        readNext();
    }

private:
    void readNext() {
        if (reader_.busy() || wanted_.isEmpty()) return;
        reader_.replace([this, row = wanted_.front(), path = files_[wanted_.front()]](const Job&) {
            return [this, row, image = thumbnailOf(path)] {
                images_.insert(row, new QImage(image));
                wanted_.removeAll(row);
                Q_EMIT dataChanged(index(row), index(row));
                readNext();
            };
        });
    }

    /// Null for a file that cannot be read. Opening it says why.
    static QImage thumbnailOf(const std::filesystem::path& path) {
        try {
            return toQImage(readThumbnail(path, 2 * kCell.width()));
        } catch (const std::exception&) {
            return {};
        }
    }

    std::vector<std::filesystem::path> files_;
    QCache<int, QImage> images_{128};
    QList<int> wanted_;
    Worker reader_;
};

class Frame : public QStyledItemDelegate {
public:
    explicit Frame(Thumbnails* thumbnails) : QStyledItemDelegate(thumbnails), thumbnails_(thumbnails) {}

    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override { return kCell; }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const bool current = option.state.testFlag(QStyle::State_Selected);
        painter->setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
        painter->setPen(QPen(theme().accent, 1.5));
        painter->setBrush(theme().card);
        if (current) painter->drawRoundedRect(option.rect.adjusted(2, 2, -2, -1), 5, 5);

        const QRect name = option.rect.adjusted(6, kCell.height() - option.fontMetrics.height() - 3, -6, -3);
        painter->setPen(current ? theme().text : theme().muted);
        painter->drawText(name, Qt::AlignCenter,
                          option.fontMetrics.elidedText(index.data().toString(), Qt::ElideMiddle, name.width()));

        const QRect room = option.rect.adjusted(7, 7, -7, -name.height() - 5);
        const QVariant thumbnail = index.data(Qt::DecorationRole);
        if (!thumbnail.isValid()) {
            thumbnails_->want(index.row());
        } else if (const auto image = thumbnail.value<QImage>(); image.isNull()) {
            icon("warning").paint(painter, QRect(room.center() - QPoint(10, 10), QSize(20, 20)), Qt::AlignCenter,
                                  QIcon::Disabled);
        } else {
            QRect fitted({}, image.size().scaled(room.size(), Qt::KeepAspectRatio).expandedTo({1, 1}));
            fitted.moveCenter(room.center());
            painter->drawImage(fitted, image);
        }
    }

private:
    Thumbnails* thumbnails_;
};

}  // namespace

Filmstrip::Filmstrip(Library& library) {
    auto* thumbnails = new Thumbnails(library, this);
    setModel(thumbnails);
    setItemDelegate(new Frame(thumbnails));
    setObjectName("filmstrip");
    describe(this, "Images in the folder");
    setFlow(LeftToRight);
    setUniformItemSizes(true);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::NoFocus);  // The window's arrow keys move through it.
    setFixedHeight(kCell.height() + 14);

    connect(this, &QListView::pressed, this, [&library](const QModelIndex& index) { library.showFile(index.row()); });
    connect(&library, &Library::fileIndexChanged, this,
            [this, thumbnails, &library] { setCurrentIndex(thumbnails->index(library.fileIndex())); });
}

}  // namespace warplight::ui
