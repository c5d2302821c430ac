#pragma once

#include <QImage>
#include <QVariantAnimation>
#include <QWidget>
#include <array>

#include "app/compare/comparison.h"
#include "ui/window/chart/chart.h"

namespace warplight::ui {

struct Race {
    struct Lane {
        QString name;
        QImage result;
        std::vector<std::pair<Ink, double>> phases;  ///< With their seconds.
        double seconds = 0;
    };

    QImage source;
    std::array<Lane, 2> lanes;
    double slowdown = 1;

    double slowest() const { return std::max(lanes[0].seconds, lanes[1].seconds); }
};

/// A round factor that stretches `seconds` to between two and five. Nothing is ever sped up.
double slowdownFor(double seconds);

/// Shrinks the images, so it belongs on the thread that measured.
Race makeRace(const Task& task, const Compared& compared);

/// Two results sweep across the image at their measured speeds, both slowed by the same factor.
class RaceView : public QWidget {
    Q_OBJECT

public:
    explicit RaceView(QWidget* parent = nullptr);

    void play(Race race);
    void replay();

    const Race& race() const { return race_; }
    /// How much of a lane's result is showing, from 0 to 1.
    double progressOf(int lane) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void paintLane(QPainter& painter, int index, QRectF bounds) const;

    Race race_;
    QVariantAnimation clock_;  ///< Its value is in measured seconds.
};

}  // namespace warplight::ui
