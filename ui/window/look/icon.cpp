#include "ui/window/look/icon.h"

#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

#include "ui/window/look/theme.h"

namespace warplight::ui {
namespace {

QColor inkFor(QIcon::Mode mode, QIcon::State state) {
    if (mode == QIcon::Disabled) return {0x80, 0x80, 0x80};
    return state == QIcon::On ? theme().accent : theme().text;
}

class ThemedIcon : public QIconEngine {
public:
    explicit ThemedIcon(QString name) : name_(std::move(name)) {}

    QIconEngine* clone() const override { return new ThemedIcon(name_); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatio(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        const QString ink = inkFor(mode, state).name();
        const QString key = QString("icon %1 %2 %3x%4").arg(name_, ink).arg(size.width()).arg(size.height());
        QPixmap drawn;
        if (QPixmapCache::find(key, &drawn)) return drawn;

        QFile file(":/icons/" + name_ + ".svg");
        if (size.isEmpty() || !file.open(QIODevice::ReadOnly)) return {};
        drawn = QPixmap(size);
        drawn.fill(Qt::transparent);
        QPainter painter(&drawn);
        QSvgRenderer(file.readAll().replace("currentColor", ink.toLatin1())).render(&painter);
        painter.end();
        QPixmapCache::insert(key, drawn);
        return drawn;
    }

private:
    QString name_;
};

}  // namespace

QIcon icon(const QString& name) { return QIcon(new ThemedIcon(name)); }

}  // namespace warplight::ui
