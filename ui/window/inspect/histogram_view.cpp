#include "ui/window/inspect/histogram_view.h"

#include <QPainter>
#include <algorithm>
#include <cmath>
#include <functional>

#include "ui/window/look/controls.h"
#include "ui/window/look/theme.h"

namespace warplight::ui {
namespace {

using Counts = std::vector<std::uint32_t>;

QColor faded(QColor colour, int alpha) {
    colour.setAlpha(alpha);
    return colour;
}

/// Shares are of all pixels, so that images of different sizes compare.
std::vector<double> sharesOf(const Counts& counts) {
    const double total = std::max(std::ranges::fold_left(counts, 0., std::plus()), 1.);
    std::vector<double> shares;
    for (const std::uint32_t count : counts) shares.push_back(count / total);
    return shares;
}

QColor colourOf(const Histogram& histogram, int channel) {
    return histogram.channels.size() == 1 ? theme().accent : theme().channels.at(channel);
}

/// One bar for each bin, as a single outline, which fills many times faster. `heights` run from 0 to 1.
void paintBars(QPainter& painter, const QRectF& plot, const std::vector<double>& heights, const QColor& colour) {
    const auto edge = [&](std::size_t bin) { return std::round(plot.left() + plot.width() * bin / heights.size()); };
    QPolygonF outline = {QPointF(edge(heights.size()), plot.bottom()), QPointF(edge(0), plot.bottom())};
    for (std::size_t bin = 0; bin < heights.size(); ++bin) {
        const double top = plot.bottom() - std::ceil(std::min(heights[bin], 1.) * plot.height());
        outline << QPointF(edge(bin), top) << QPointF(edge(bin + 1), top);
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(outline);
}

void paintCumulative(QPainter& painter, const QRectF& plot, const std::vector<double>& shares, const QPen& pen) {
    constexpr std::size_t kBinsInASegment = 2;
    QPolygonF curve = {plot.bottomLeft()};
    double sum = 0;
    for (std::size_t bin = 1; bin <= shares.size(); ++bin) {
        sum += shares[bin - 1];
        if (bin % kBinsInASegment == 0)
            curve << plot.bottomLeft() + QPointF(plot.width() * bin / shares.size(), -sum * plot.height());
    }
    painter.setPen(pen);
    painter.drawPolyline(curve);
}

}  // namespace

HistogramView::HistogramView()
    : channel_(new ComboBox),
      logarithmic_(makeAction(this, "Logarithmic scale")),
      cumulative_(makeAction(this, "Cumulative curve")) {
    describe(this, "Histogram", "How often each value occurs: the result in colour, the original in grey");
    setMinimumHeight(80);
    channel_->addItems({"RGB", "Red", "Green", "Blue"});
    channel_->setProperty("quiet", true);
    describe(channel_, "Histogram channel");
    connect(channel_, &QComboBox::currentIndexChanged, this, qOverload<>(&QWidget::update));
    logarithmic_->setIconText("log");
    cumulative_->setIconText("sum");
    tools_ = {channel_};
    for (QAction* action : {logarithmic_, cumulative_}) {
        action->setCheckable(true);
        connect(action, &QAction::toggled, this, qOverload<>(&QWidget::update));
        tools_ << buttonFor(action);
    }
}

void HistogramView::showCounts(const Histogram& before, const Histogram& after) {
    before_ = before;
    after_ = after;
    channel_->setVisible(before.channels.size() > 1 || after.channels.size() > 1);
    update();
}

std::vector<int> HistogramView::channelsOf(const Histogram& histogram) const {
    if (histogram.channels.size() == 1) return {0};
    return channel_->currentIndex() == 0 ? std::vector{0, 1, 2} : std::vector{channel_->currentIndex() - 1};
}

/// The outer bins hold what is clipped, and would dwarf the rest.
double HistogramView::tallestShare() const {
    double tallest = 1e-4;
    for (const Histogram* histogram : {&before_, &after_}) {
        for (const int channel : channelsOf(*histogram)) {
            const std::vector<double> shares = sharesOf(histogram->channels[channel]);
            tallest = std::max(tallest, *std::max_element(shares.begin() + 1, shares.end() - 1));
        }
    }
    return tallest;
}

void HistogramView::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.88);
    painter.setFont(small);
    const int textHeight = painter.fontMetrics().height() + 4;
    const QRectF frame = QRectF(rect()).adjusted(8, 0, -8, -textHeight);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(theme().outline);
    painter.setBrush(theme().field);
    painter.drawRoundedRect(frame.adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);
    if (after_.channels.empty()) return;

    const QRectF plot = frame.adjusted(4, 5, -4, -3);
    const double tallest = logarithmic_->isChecked() ? 1 : tallestShare();
    const auto heightsOf = [&](const Counts& counts) {
        constexpr double kDecades = 1e7;
        std::vector<double> heights = sharesOf(counts);
        for (double& height : heights)
            height =
                logarithmic_->isChecked() ? std::log1p(height * kDecades) / std::log1p(kDecades) : height / tallest;
        return heights;
    };
    painter.setRenderHint(QPainter::Antialiasing, false);
    for (const int channel : channelsOf(before_))
        paintBars(painter, plot, heightsOf(before_.channels[channel]), faded(theme().muted, 56));
    for (const int channel : channelsOf(after_))
        paintBars(painter, plot, heightsOf(after_.channels[channel]),
                  faded(colourOf(after_, channel), channelsOf(after_).size() > 1 ? 115 : 175));

    painter.setRenderHint(QPainter::Antialiasing);
    if (cumulative_->isChecked()) {
        for (const int channel : channelsOf(before_))
            paintCumulative(painter, plot, sharesOf(before_.channels[channel]), QPen(theme().muted, 1, Qt::DotLine));
        for (const int channel : channelsOf(after_))
            paintCumulative(painter, plot, sharesOf(after_.channels[channel]), QPen(colourOf(after_, channel), 1));
    }
    paintLegend(painter, {plot.left(), frame.bottom(), plot.width(), static_cast<double>(textHeight)});
}

void HistogramView::paintLegend(QPainter& painter, const QRectF& line) const {
    painter.setPen(theme().muted);
    painter.drawText(line, Qt::AlignLeft | Qt::AlignVCenter, QString::number(after_.levels.black, 'g', 5));
    painter.drawText(line, Qt::AlignRight | Qt::AlignVCenter, QString::number(after_.levels.white, 'g', 5));
    double x = line.center().x() - painter.fontMetrics().horizontalAdvance("before") - 20;
    for (const auto& [name, colour] :
         {std::pair{"before", faded(theme().muted, 130)}, {"after", colourOf(after_, channelsOf(after_).back())}}) {
        painter.fillRect(QRectF(x, line.center().y() - 3, 7, 7), colour);
        painter.drawText(QRectF(x + 11, line.top(), line.width(), line.height()), Qt::AlignVCenter, name);
        x = line.center().x() + 8;
    }
}

}  // namespace warplight::ui
