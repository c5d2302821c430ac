#include "ui/window/shell/key_list.h"

#include <QDialog>
#include <QHBoxLayout>
#include <QLabel>
#include <QMenuBar>
#include <QScrollArea>

#include "ui/window/look/controls.h"
#include "ui/window/look/theme.h"

namespace warplight::ui {
namespace {

QString heading(const QString& title) { return "<tr><td colspan=2 style='padding:10px 0 3px'><b>" + title + "</b>"; }

QString row(const QString& keys, const QString& effect) {
    return QString("<tr><td style='color:%1; padding:1px 12px 1px 0'>%2<td>%3")
        .arg(theme().accent.name(), keys.toHtmlEscaped(), effect);
}

QString rowsOf(const QMenu* menu) {
    QString rows;
    for (QList<QAction*> left = menu->actions(); !left.isEmpty();) {
        const QAction* action = left.takeFirst();
        if (action->menu() != nullptr) left = action->menu()->actions() + left;
        if (!action->shortcut().isEmpty())
            rows += row(action->shortcut().toString(QKeySequence::NativeText), action->text().remove('&').remove("…"));
    }
    return heading(menu->title().remove('&')) + rows;
}

}  // namespace

void showKeyList(QMenuBar* menus) {
    const QString step = heading("On a step") + row("Alt+Up, Alt+Down", "Move it") + row("B", "Bypass it") +
                         row("V", "View the image after it") + row("F", "Fold it") + row("Backspace", "Reset it") +
                         row("Del", "Remove it");
    const QString mouse = heading("Mouse") + row("Wheel", "Zoom about the cursor") +
                          row("Drag", "Pan, or move the divider") + row("Shift+drag", "Measure a rectangle") +
                          row("Double click", "Fit or 100%");
    // File, Recipe, View, and the rest.
    const QList<QAction*> titles = menus->actions();
    QStringList columns = {rowsOf(titles[0]->menu()) + mouse, rowsOf(titles[1]->menu()) + step,
                           rowsOf(titles[2]->menu())};
    for (const QAction* title : titles.sliced(3)) columns[title == titles.back() ? 1 : 0] += rowsOf(title->menu());

    auto* sheet = new QWidget;
    auto* side = new QHBoxLayout(sheet);
    side->setContentsMargins(22, 8, 22, 18);
    side->setSpacing(30);
    for (const QString& column : columns) side->addWidget(new QLabel("<table>" + column + "</table>"), 0, Qt::AlignTop);
    auto* area = new QScrollArea;
    area->setWidget(sheet);
    area->setAccessibleName("Keys");

    auto* dialog = new QDialog(menus->window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Keys");
    rowOf({area}, dialog);
    dialog->resize((sheet->size() + QSize(12, 4)).boundedTo(menus->window()->size()));
    dialog->open();
}

}  // namespace warplight::ui
