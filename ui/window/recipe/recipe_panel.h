#pragma once

#include <QScrollArea>
#include <vector>

#include "ui/window/model/recipe_model.h"

class QVBoxLayout;

namespace warplight::ui {

class StepCard;

/// The recipe as a column of cards.
class RecipePanel : public QScrollArea {
    Q_OBJECT

public:
    /// `add` is offered below the cards, and `presets` while there are none.
    RecipePanel(RecipeModel& model, QAction* add, const QList<QAction*>& presets);

    /// For the first steps; the others show no time.
    void showSeconds(const std::vector<double>& seconds);
    void focusStep(int index);

    QSize sizeHint() const override { return {330, 400}; }

Q_SIGNALS:
    void rejected(const QString& why);

private:
    void follow();
    void arrangeCards();
    StepCard* makeCard(const Filter& filter);
    void dragCard(StepCard* card, QPoint point);
    void moveCard(StepCard* card, int to);

    RecipeModel& model_;
    QVBoxLayout* column_;
    QWidget* welcome_;
    QWidget* add_;
    std::vector<StepCard*> cards_;
};

}  // namespace warplight::ui
