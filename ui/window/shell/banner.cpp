#include "ui/window/shell/banner.h"

#include <QAccessible>
#include <QHBoxLayout>
#include <QLabel>
#include <QPainter>

#include "ui/window/look/controls.h"
#include "ui/window/look/icon.h"
#include "ui/window/look/theme.h"

namespace warplight::ui {

Banner::Banner(QWidget* parent) : QFrame(parent), symbol_(new QLabel), text_(plainLabel()) {
    setRole(this, Role::Card);
    setAccessibleName("Message");
    setAttribute(Qt::WA_NoMousePropagation);
    setCursor(Qt::ArrowCursor);
    text_->setWordWrap(true);
    text_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    QAction* dismiss = makeAction(this, "Dismiss the message", "close");
    connect(dismiss, &QAction::triggered, this, &QWidget::hide);
    QHBoxLayout* row = rowOf({symbol_, text_, buttonFor(dismiss)}, this);
    row->setContentsMargins(12, 8, 8, 8);
    row->setSpacing(10);
    row->setStretch(1, 1);

    expiry_.setSingleShot(true);
    connect(&expiry_, &QTimer::timeout, this, [this] { withdraw(Kind::Success); });
    parent->installEventFilter(this);
    hide();
}

void Banner::say(Kind kind, const QString& message) {
    kind_ = kind;
    QPixmap symbol = icon(kind == Kind::Success ? "check" : "warning").pixmap({18, 18}, devicePixelRatio());
    QPainter painter(&symbol);
    painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
    painter.fillRect(symbol.rect(), kind == Kind::Success   ? theme().good
                                    : kind == Kind::Warning ? theme().warning
                                                            : theme().bad);
    painter.end();
    symbol_->setPixmap(symbol);
    text_->setText(message);
    place();
    show();
    raise();
    expiry_.start(std::chrono::seconds(5));
    QAccessibleAnnouncementEvent announcement(this, message);
    QAccessible::updateAccessibility(&announcement);
}

void Banner::withdraw(Kind kind) {
    if (kind == kind_) hide();
}

QString Banner::message() const { return isHidden() ? QString() : text_->text(); }

bool Banner::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::Resize) place();
    return false;
}

void Banner::place() {
    constexpr int kAroundText = 90;
    const int belowCaptions = fontMetrics().height() + 26;
    const int width =
        std::min({fontMetrics().size(0, text_->text()).width() + kAroundText, parentWidget()->width() - 24, 720});
    setGeometry((parentWidget()->width() - width) / 2, belowCaptions, width, heightForWidth(width));
}

}  // namespace warplight::ui
