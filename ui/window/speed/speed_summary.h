#pragma once

#include <QWidget>

#include "app/compare/comparison.h"

class QLabel;
class QToolButton;

namespace warplight::ui {

class ChartView;

/// What is always in view: the paired bars, the speed-ups, and the badge that says whether the results agree.
class SpeedSummary : public QWidget {
    Q_OBJECT

public:
    explicit SpeedSummary(QWidget* parent = nullptr);

    void showComparison(const Comparison& comparison);
    /// Fades the figures until the next comparison.
    void markStale();
    /// In place of the figures, such as why there are none.
    void showMessage(const QString& message);

    bool isStale() const { return stale_; }

Q_SIGNALS:
    /// `where` is the pixel with the largest difference.
    void differenceRequested(QPoint where);
    /// The user wants the SpeedPanel.
    void panelRequested();

private:
    void setStale(bool stale);

    QLabel* state_;
    QLabel* message_;
    QWidget* figures_;
    ChartView* bars_;
    QLabel* speedUps_;
    QToolButton* badge_;
    QPoint where_;
    bool stale_ = false;
};

}  // namespace warplight::ui
