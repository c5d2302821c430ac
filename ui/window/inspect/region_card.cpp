#include "ui/window/inspect/region_card.h"

#include <QLabel>
#include <QVBoxLayout>

#include "ui/window/look/controls.h"
#include "ui/window/look/theme.h"
#include "ui/window/model/conversions.h"

namespace warplight::ui {
namespace {

QString cellText(double number) { return QString::number(number, 'g', 6); }

QString cellText(const Total& total) {
    const auto* whole = std::get_if<std::uint64_t>(&total);
    return whole != nullptr ? QString::number(*whole) : QString::number(std::get<double>(total), 'g', 10);
}

QString tableRow(const QString& name, const QStringList& cells) {
    const QString cell = "<td align=right style='padding-left:14px'>";
    return "<tr><td>" + name + cell + cells.join(cell);
}

}  // namespace

RegionCard::RegionCard(QAction* close) : title_(plainLabel()), table_(new QLabel) {
    setRole(this, Role::Card);
    setRole(title_, Role::Heading);
    describe(table_, "Statistics of the rectangle",
             "An entry of the integral image is the sum of all pixels above and to the left of it,\nso four entries "
             "give the sum of any rectangle.");
    table_->setTextFormat(Qt::RichText);
    table_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(10, 6, 8, 8);
    column->setSpacing(2);
    column->addLayout(rowOf({title_, nullptr, buttonFor(close)}));
    column->addWidget(table_);
    setAttribute(Qt::WA_NoMousePropagation);
    setCursor(Qt::ArrowCursor);
    hide();
}

void RegionCard::showStatistics(const QRect& area, const std::vector<RectangleStatistics>& channels) {
    setVisible(!channels.empty());
    if (channels.empty()) return;
    const auto row = [&](const QString& name, auto member) {
        QStringList cells;
        for (const RectangleStatistics& channel : channels) cells << cellText(channel.*member);
        return tableRow(name, cells);
    };
    const auto corner = [&](const char* sign, int right, int down, Total RectangleStatistics::* member) {
        return row(
            QString("%1 I(%2, %3)").arg(sign).arg(area.x() + right * area.width()).arg(area.y() + down * area.height()),
            member);
    };
    title_->setText(QString("%1 × %2 at %3, %4").arg(area.width()).arg(area.height()).arg(area.x()).arg(area.y()));
    table_->setText(
        "<table>" + tableRow("", channelNames(static_cast<int>(channels.size()))) +
        row("<b>Mean</b>", &RectangleStatistics::mean) + row("<b>Deviation</b>", &RectangleStatistics::deviation) +
        row("<b>Sum</b>", &RectangleStatistics::sum) + corner("=", 1, 1, &RectangleStatistics::bottomRight) +
        corner("−", 0, 1, &RectangleStatistics::bottomLeft) + corner("−", 1, 0, &RectangleStatistics::topRight) +
        corner("+", 0, 0, &RectangleStatistics::topLeft) + "</table>");
}

}  // namespace warplight::ui
