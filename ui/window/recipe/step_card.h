#pragma once

#include <QFrame>
#include <optional>
#include <vector>

#include "ui/window/model/recipe_model.h"

class QLabel;

namespace warplight::ui {

class Editor;

/// One step of the recipe: its name and time, its buttons, and a form made from its filter's declaration.
class StepCard : public QFrame {
    Q_OBJECT

public:
    StepCard(const Filter& filter, RecipeModel& model);

    const Filter& filter() const { return filter_; }
    int index() const { return index_; }
    /// Brings the card up to date with the step at this place in the recipe.
    void showStep(int index);
    void showSeconds(std::optional<double> seconds);

Q_SIGNALS:
    /// By its heading, with the cursor at this point of the card's parent.
    void dragged(QPoint point);
    void dropped();
    void moveRequested(int to);
    void rejected(const QString& why);

protected:
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    QLayout* makeHeading();
    void makeForm();
    QAction* addCommand(const QString& text, const QString& iconName, const QList<QKeySequence>& keys,
                        const std::function<void(bool checked)>& run);

    const Filter& filter_;
    RecipeModel& model_;
    int index_ = 0;
    std::optional<Values> shown_;

    QLabel* title_;
    QLabel* time_;
    QWidget* form_;
    QAction* view_ = nullptr;
    QAction* bypass_ = nullptr;
    QAction* fold_ = nullptr;
    std::vector<Editor*> editors_;

    std::optional<QPoint> pressed_;
    bool dragging_ = false;
};

}  // namespace warplight::ui
