#pragma once

#include <QStringList>
#include <cstdint>
#include <functional>
#include <vector>

namespace warplight::ui {

/// Okabe and Ito's palette, which colour-blind people can tell apart. Each has a shade for either theme.
enum class Ink : std::uint8_t { Blue, Orange, Green, Sky, Vermilion, Purple, Grey, Silver };

struct Axis {
    QString title;
    bool logarithmic = false;
    /// A value with its unit, such as "2.5 ms", for ticks, labels and hover. Without it, the number alone.
    std::function<QString(double)> format;
    std::vector<double> ticks;  ///< In place of the round values that the chart would choose.
};

struct ChartPoint {
    double x = 0;  ///< For a bar, the index of its category.
    double y = 0;
    double low = 0;  ///< The spread of `y`, drawn if `high` is above `low`.
    double high = 0;
};

enum class Stroke : std::uint8_t { LineAndDots, Line, Dashes, Area };

struct Series {
    QString name;
    Ink ink = Ink::Blue;
    std::vector<ChartPoint> points;  ///< By rising x.
    Stroke stroke = Stroke::LineAndDots;
};

/// A labelled vertical line in a line chart.
struct Mark {
    double x = 0;
    QString label;
    bool quiet = false;  ///< For orientation, and not a finding: it is labelled at the foot.
};

/// What a chart shows. Any text may be empty, and then takes no room.
struct Chart {
    /// Bars lie on their side: the categories run down the left, and `y` runs across.
    enum class Kind : std::uint8_t { Lines, GroupedBars, StackedBars };

    Kind kind = Kind::Lines;
    QString title;
    QString subtitle;
    QString footnote;
    Axis x;
    Axis y;
    QStringList categories;
    std::vector<Series> series;
    std::vector<Mark> marks;
};

}  // namespace warplight::ui
