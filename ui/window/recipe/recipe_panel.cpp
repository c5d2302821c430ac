#include "ui/window/recipe/recipe_panel.h"

#include <QLabel>
#include <QTimer>
#include <QVBoxLayout>
#include <algorithm>

#include "ui/window/look/controls.h"
#include "ui/window/look/theme.h"
#include "ui/window/recipe/step_card.h"

namespace warplight::ui {
namespace {

QToolButton* wideButtonFor(QAction* action) {
    QToolButton* button = buttonFor(action);
    button->setProperty("quiet", false);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    return button;
}

QWidget* makeWelcome(const QList<QAction*>& presets) {
    auto* welcome = new QWidget;
    auto* column = new QVBoxLayout(welcome);
    column->setContentsMargins(0, 4, 0, 0);
    column->setSpacing(0);
    QLabel* invitation = plainLabel("Or start from a preset");
    invitation->setContentsMargins(4, 0, 0, 4);
    setRole(invitation, Role::Muted);
    column->addWidget(invitation);
    for (QAction* preset : presets) column->addWidget(wideButtonFor(preset));
    return welcome;
}

}  // namespace

RecipePanel::RecipePanel(RecipeModel& model, QAction* add, const QList<QAction*>& presets)
    : model_(model), column_(new QVBoxLayout), welcome_(makeWelcome(presets)), add_(wideButtonFor(add)) {
    add_->setObjectName("add");
    column_->setContentsMargins(8, 0, 8, 8);
    column_->setSpacing(6);
    column_->addWidget(add_);
    column_->addWidget(welcome_);
    column_->addStretch();
    auto* contents = new QWidget;
    contents->setLayout(column_);
    setWidget(contents);
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::NoFocus);
    setMinimumWidth(300);
    setAccessibleName("Recipe");

    connect(&model, &RecipeModel::changed, this, &RecipePanel::follow);
    connect(&model, &RecipeModel::added, this, &RecipePanel::focusStep);
    follow();
}

void RecipePanel::showSeconds(const std::vector<double>& seconds) {
    for (std::size_t index = 0; index < cards_.size(); ++index)
        cards_[index]->showSeconds(index < seconds.size() ? std::optional(seconds[index]) : std::nullopt);
}

void RecipePanel::focusStep(int index) {
    if (index >= std::ssize(cards_)) return;
    StepCard* card = cards_[index];
    card->setFocus();
    QTimer::singleShot(30, card, [this, card] { ensureWidgetVisible(card, 0, 40); });  // Once it has its place.
}

void RecipePanel::follow() {
    const auto filterOf = [](const StepCard* card) { return &card->filter(); };
    if (!std::ranges::equal(cards_, model_.recipe(), {}, filterOf, &Step::filter)) arrangeCards();
    for (int index = 0; index < model_.size(); ++index) cards_[index]->showStep(index);
    welcome_->setVisible(cards_.empty());
}

/// Keeps the cards that still serve, and with them the focus and their folds.
void RecipePanel::arrangeCards() {
    std::vector<StepCard*> spare = std::exchange(cards_, {});
    QWidget* previous = nullptr;
    for (const Step& step : model_.recipe()) {
        const auto match =
            std::ranges::find_if(spare, [&](const StepCard* card) { return &card->filter() == step.filter; });
        StepCard* card = match == spare.end() ? makeCard(*step.filter) : *match;
        std::erase(spare, card);
        column_->removeWidget(card);
        column_->insertWidget(static_cast<int>(cards_.size()), card);
        card->show();
        cards_.push_back(card);
        for (QWidget* control : QList<QWidget*>{card} + card->findChildren<QWidget*>()) {
            if ((control->focusPolicy() & Qt::TabFocus) == 0 || control->window() != window() ||
                control->focusProxy() != nullptr)
                continue;
            if (previous != nullptr) setTabOrder(previous, control);
            previous = control;
        }
    }
    if (previous != nullptr) setTabOrder(previous, add_);
    for (StepCard* card : spare) {
        card->hide();
        card->deleteLater();  // One of its own buttons may be what removes it.
    }
}

StepCard* RecipePanel::makeCard(const Filter& filter) {
    auto* card = new StepCard(filter, model_);
    connect(card, &StepCard::rejected, this, &RecipePanel::rejected);
    connect(card, &StepCard::dragged, this, [this, card](QPoint point) { dragCard(card, point); });
    connect(card, &StepCard::dropped, this, [this, card] { moveCard(card, column_->indexOf(card)); });
    connect(card, &StepCard::moveRequested, this, [this, card](int to) { moveCard(card, to); });
    return card;
}

/// Only the card moves. The recipe follows on the drop.
void RecipePanel::dragCard(StepCard* card, QPoint point) {
    ensureVisible(point.x(), point.y(), 0, 20);
    const auto isAbove = [&](const StepCard* other) {
        return other != card && other->geometry().center().y() < point.y();
    };
    const auto place = static_cast<int>(std::ranges::count_if(cards_, isAbove));
    if (place == column_->indexOf(card)) return;
    column_->removeWidget(card);
    column_->insertWidget(place, card);
    column_->activate();
}

void RecipePanel::moveCard(StepCard* card, int to) {
    if (to < 0 || to >= model_.size()) return;
    model_.move(card->index(), to);
    arrangeCards();
    follow();
    focusStep(to);
}

}  // namespace warplight::ui
