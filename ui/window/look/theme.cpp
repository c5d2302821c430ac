#include "ui/window/look/theme.h"

#include <QApplication>
#include <QFile>
#include <QStyle>
#include <QWidget>

namespace warplight::ui {
namespace {

constexpr QColor rgb(QRgb hex) { return {qRed(hex), qGreen(hex), qBlue(hex)}; }

constexpr Theme kDark{.dark = true,
                      .canvas = rgb(0x141414),
                      .panel = rgb(0x202020),
                      .card = rgb(0x2B2B2B),
                      .field = rgb(0x181818),
                      .outline = rgb(0x3C3C3C),
                      .text = rgb(0xE6E6E6),
                      .muted = rgb(0x9E9E9E),
                      .accent = rgb(0x5AA9FF),
                      .onAccent = rgb(0x08182B),
                      .good = rgb(0x5CCB8F),
                      .warning = rgb(0xF0B34A),
                      .bad = rgb(0xFF7B72),
                      .channels = {rgb(0xFF6B5E), rgb(0x4FD18B), rgb(0x5AA9FF)}};

constexpr Theme kLight{.dark = false,
                       .canvas = rgb(0xD6D6D6),
                       .panel = rgb(0xF2F2F2),
                       .card = rgb(0xFFFFFF),
                       .field = rgb(0xFAFAFA),
                       .outline = rgb(0xCFCFCF),
                       .text = rgb(0x1D1D1D),
                       .muted = rgb(0x636363),
                       .accent = rgb(0x1668CC),
                       .onAccent = rgb(0xFFFFFF),
                       .good = rgb(0x157A45),
                       .warning = rgb(0x955C00),
                       .bad = rgb(0xC22F25),
                       .channels = {rgb(0xD83A2E), rgb(0x14934F), rgb(0x1668CC)}};

const Theme* current = &kDark;

QPalette paletteOf(const Theme& colours) {
    QPalette palette(colours.card, colours.panel);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, colours.text);
        palette.setColor(QPalette::Disabled, role, rgb(0x808080));
    }
    for (const auto role : {QPalette::Highlight, QPalette::Accent, QPalette::Link})
        palette.setColor(role, colours.accent);
    palette.setColor(QPalette::HighlightedText, colours.onAccent);
    palette.setColor(QPalette::Base, colours.field);
    palette.setColor(QPalette::AlternateBase, colours.panel);
    palette.setColor(QPalette::ToolTipBase, colours.card);
    palette.setColor(QPalette::PlaceholderText, colours.muted);
    palette.setColor(QPalette::Mid, colours.outline);
    return palette;
}

QString styleSheetOf(const Theme& colours) {
    QFile file(":/style.qss");
    QString sheet = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    const auto translucent = [](QColor colour, int alpha) {
        colour.setAlpha(alpha);
        return colour;
    };
    const std::initializer_list<std::pair<const char*, QColor>> names = {{"@canvas", colours.canvas},
                                                                         {"@panel", colours.panel},
                                                                         {"@card", colours.card},
                                                                         {"@field", colours.field},
                                                                         {"@outline", colours.outline},
                                                                         {"@text", colours.text},
                                                                         {"@muted", colours.muted},
                                                                         {"@accent", colours.accent},
                                                                         {"@onAccent", colours.onAccent},
                                                                         {"@good", colours.good},
                                                                         {"@warning", colours.warning},
                                                                         {"@bad", colours.bad},
                                                                         {"@hover", translucent(colours.text, 22)},
                                                                         {"@chosen", translucent(colours.accent, 48)}};
    for (const auto& [name, colour] : names) sheet.replace(name, colour.name(QColor::HexArgb));
    return sheet;
}

}  // namespace

const Theme& theme() { return *current; }

const Theme& themeOf(bool dark) { return dark ? kDark : kLight; }

void applyTheme(bool dark) {
    current = &themeOf(dark);
    if (qApp->styleSheet().isEmpty()) QApplication::setStyle("Fusion");
    QApplication::setPalette(paletteOf(theme()));
    qApp->setStyleSheet(styleSheetOf(theme()));
}

void setRole(QWidget* widget, Role role) {
    constexpr std::array kNames = {"plain", "heading", "muted", "good", "warning", "bad", "card", "primary"};
    const QString name = kNames[static_cast<std::size_t>(role)];
    if (widget->property("role") == name) return;
    widget->setProperty("role", name);
    if (widget->testAttribute(Qt::WA_WState_Polished)) widget->style()->polish(widget);
}

void describe(QWidget* widget, const QString& name, const QString& tip) {
    widget->setAccessibleName(name);
    widget->setToolTip(tip.isEmpty() ? name : tip);
}

}  // namespace warplight::ui
