#pragma once

#include <QFrame>

#include "app/image/integral_table.h"

class QLabel;

namespace warplight::ui {

/// The sum, mean and deviation of the selected rectangle, and the corners of the integral image that gave them.
class RegionCard : public QFrame {
public:
    explicit RegionCard(QAction* close);

    /// Without channels, it hides.
    void showStatistics(const QRect& area, const std::vector<RectangleStatistics>& channels);

private:
    QLabel* title_;
    QLabel* table_;
};

}  // namespace warplight::ui
