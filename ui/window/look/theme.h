#pragma once

#include <QColor>
#include <array>
#include <cstdint>

class QWidget;

namespace warplight::ui {

/// The colours of the window. Greys are neutral, so that they do not tint the image beside them.
struct Theme {
    bool dark = true;
    QColor canvas;   ///< Around the image.
    QColor panel;    ///< Docks, bars and dialogs.
    QColor card;     ///< Raised on a panel.
    QColor field;    ///< Sunk into a panel: inputs, tables, plots.
    QColor outline;  ///< Borders and grid lines.
    QColor text;
    QColor muted;  ///< Secondary text.
    QColor accent;
    QColor onAccent;
    QColor good;
    QColor warning;
    QColor bad;
    std::array<QColor, 3> channels;  ///< Red, green and blue in plots.
};

/// Read it while painting: every widget is repainted when it changes.
const Theme& theme();

/// For drawing into a file, whatever the window looks like.
const Theme& themeOf(bool dark);

/// Sets the application's style, palette and style sheet.
void applyTheme(bool dark);

/// Looks that resources/style.qss defines. Card is for a QFrame, Primary for a QPushButton, the rest for a QLabel.
enum class Role : std::uint8_t { Plain, Heading, Muted, Good, Warning, Bad, Card, Primary };

void setRole(QWidget* widget, Role role);

/// Gives a control its accessible name and its tooltip, which is the name unless there is more to say.
void describe(QWidget* widget, const QString& name, const QString& tip = {});

}  // namespace warplight::ui
