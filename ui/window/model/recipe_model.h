#pragma once

#include <QObject>
#include <QUndoStack>
#include <optional>

#include "app/engine/recipe.h"

namespace warplight::ui {

/// The recipe that is being edited. Every change to it can be undone.
class RecipeModel : public QObject {
    Q_OBJECT

public:
    const Recipe& recipe() const { return recipe_; }
    int size() const { return static_cast<int>(recipe_.size()); }
    QUndoStack& history() { return history_; }

    void add(const Filter& filter);
    void remove(int index);
    void move(int from, int to);
    void reset(int index);
    void setBypassed(int index, bool bypassed);
    void setValue(int index, std::string_view key, const Value& value);
    /// `action` names the change in the Undo menu.
    void replace(const Recipe& recipe, const QString& action);

    /// The changes that are made during one drag are undone together.
    void setDragging(bool dragging);

    /// The step after which the image is shown, if that is not simply the end.
    std::optional<int> viewedStep() const { return viewed_; }
    void viewAfter(std::optional<int> step);
    /// The steps up to that one.
    Recipe viewedRecipe() const;

Q_SIGNALS:
    void changed();
    void added(int index);

private:
    class Change;

    void show(const Recipe& recipe);
    QString titleOf(int index) const;

    Recipe recipe_;
    std::optional<int> viewed_;
    QUndoStack history_;
    int drags_ = 0;
    bool dragging_ = false;
};

}  // namespace warplight::ui
