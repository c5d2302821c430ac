#include "ui/window/model/recipe_model.h"

#include <algorithm>

namespace warplight::ui {

class RecipeModel::Change : public QUndoCommand {
public:
    Change(RecipeModel& model, Recipe after, const QString& action)
        : QUndoCommand(action),
          model_(model),
          before_(model.recipe_),
          after_(std::move(after)),
          drag_(model.dragging_ ? model.drags_ : -1) {}

    void undo() override { model_.show(before_); }
    void redo() override { model_.show(after_); }
    int id() const override { return drag_; }

    bool mergeWith(const QUndoCommand* later) override {
        after_ = static_cast<const Change*>(later)->after_;
        setObsolete(after_ == before_);
        return true;
    }

private:
    RecipeModel& model_;
    Recipe before_;
    Recipe after_;
    int drag_;
};

void RecipeModel::add(const Filter& filter) {
    Recipe next = recipe_;
    next.emplace_back(filter);
    replace(next, "add " + QString::fromUtf8(filter.title));
    Q_EMIT added(size() - 1);
}

void RecipeModel::remove(int index) {
    Recipe next = recipe_;
    next.erase(next.begin() + index);
    replace(next, "remove " + titleOf(index));
}

void RecipeModel::move(int from, int to) {
    if (to < 0 || to >= size()) return;
    Recipe next = recipe_;
    next.erase(next.begin() + from);
    next.insert(next.begin() + to, recipe_[from]);
    replace(next, "move " + titleOf(from));
}

void RecipeModel::reset(int index) {
    Recipe next = recipe_;
    next[index].values = Values(next[index].filter->parameters);
    replace(next, "reset " + titleOf(index));
}

void RecipeModel::setBypassed(int index, bool bypassed) {
    Recipe next = recipe_;
    next[index].bypassed = bypassed;
    replace(next, (bypassed ? "bypass " : "turn on ") + titleOf(index));
}

void RecipeModel::setValue(int index, std::string_view key, const Value& value) {
    Recipe next = recipe_;
    next[index].values.set(key, value);
    replace(next, "change " + QString::fromUtf8(key));
}

void RecipeModel::replace(const Recipe& recipe, const QString& action) {
    if (recipe != recipe_) history_.push(new Change(*this, recipe, action));
}

void RecipeModel::setDragging(bool dragging) {
    dragging_ = dragging;
    ++drags_;
}

void RecipeModel::viewAfter(std::optional<int> step) {
    viewed_ = step;
    Q_EMIT changed();
}

Recipe RecipeModel::viewedRecipe() const {
    return {recipe_.begin(), viewed_ ? recipe_.begin() + *viewed_ + 1 : recipe_.end()};
}

void RecipeModel::show(const Recipe& recipe) {
    // A change that the viewed step would hide, or that gives its number to another, returns the view to the end.
    if (viewed_ && (!std::ranges::equal(recipe, recipe_, {}, &Step::filter, &Step::filter) ||
                    !std::equal(recipe.begin() + *viewed_ + 1, recipe.end(), recipe_.begin() + *viewed_ + 1)))
        viewed_.reset();
    recipe_ = recipe;
    Q_EMIT changed();
}

QString RecipeModel::titleOf(int index) const { return QString::fromUtf8(recipe_[index].filter->title); }

}  // namespace warplight::ui
