#include "ui/window/shell/dock.h"

#include <QHBoxLayout>
#include <QLabel>

#include "ui/window/look/controls.h"
#include "ui/window/look/theme.h"

namespace warplight::ui {

Dock::Dock(const QString& title, QWidget* contents, const QList<QWidget*>& tools) : QDockWidget(title) {
    setObjectName(title);
    setWidget(contents);
    QLabel* name = plainLabel(title);
    setRole(name, Role::Heading);
    QAction* floating = makeAction(this, "Float or dock the panel", "field-float");
    connect(floating, &QAction::triggered, this, [this] { setFloating(!isFloating()); });
    QAction* closing = makeAction(this, "Hide the panel", "field-close");
    connect(closing, &QAction::triggered, this, &QWidget::close);

    auto* heading = new QWidget;
    QHBoxLayout* row = rowOf({name, nullptr}, heading);
    row->setContentsMargins(10, 6, 6, 5);
    row->setSpacing(2);
    for (QWidget* tool : tools) row->addWidget(tool);
    row->addSpacing(6);
    for (QAction* action : {floating, closing}) {
        QToolButton* button = buttonFor(action);
        button->setIconSize({13, 13});
        row->addWidget(button);
    }
    setTitleBarWidget(heading);
}

}  // namespace warplight::ui
