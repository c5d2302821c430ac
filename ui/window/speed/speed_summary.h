#pragma once

#include <QWidget>
#include <array>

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
    QLayout* makeHeader();
    void showAgreement(const Comparison& comparison);
    void setStale(bool stale);

    QLabel* state_;
    QLabel* message_;
    QWidget* figures_;
    ChartView* bars_;
    std::array<QLabel*, 2> speedUps_;
    QToolButton* badge_;
    QPoint where_;
    bool stale_ = false;
};

}  // namespace warplight::ui
