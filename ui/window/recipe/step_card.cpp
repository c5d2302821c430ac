#include "ui/window/recipe/step_card.h"

#include <QApplication>
#include <QGridLayout>
#include <QLabel>

#include "app/compare/units.h"
#include "ui/window/look/controls.h"
#include "ui/window/look/theme.h"
#include "ui/window/recipe/editor.h"

namespace warplight::ui {

StepCard::StepCard(const Filter& filter, RecipeModel& model)
    : filter_(filter),
      model_(model),
      title_(new ElidedLabel(QString::fromUtf8(filter.title))),
      time_(plainLabel()),
      form_(new QWidget) {
    setRole(this, Role::Card);
    setObjectName(QString::fromUtf8(filter.id));
    describe(
        this, title_->text(),
        "<p>" + QString::fromUtf8(filter.help).toHtmlEscaped() + "</p>Drag the name to reorder; click it to fold.");
    setFocusPolicy(Qt::StrongFocus);
    setContextMenuPolicy(Qt::ActionsContextMenu);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(10, 5, 6, 5);
    column->setSpacing(3);
    column->addLayout(makeHeading());
    column->addWidget(form_);
    makeForm();
}

QAction* StepCard::addCommand(const QString& text, const QString& iconName, const QList<QKeySequence>& keys,
                              const std::function<void(bool)>& run) {
    QAction* action = makeAction(this, text, iconName, keys);
    action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    connect(action, &QAction::triggered, this, run);
    addAction(action);
    return action;
}

QLayout* StepCard::makeHeading() {
    view_ = addCommand("View the image after this step", "eye", {Qt::Key_V},
                       [this](bool on) { model_.viewAfter(on ? std::optional(index_) : std::nullopt); });
    bypass_ = addCommand("Bypass the step", "power", {Qt::Key_B}, [this](bool on) { model_.setBypassed(index_, on); });
    QAction* reset = addCommand("Reset the step", "reset", {Qt::Key_Backspace}, [this](bool) { model_.reset(index_); });
    QAction* remove = addCommand("Remove the step", "close", {Qt::Key_Delete}, [this](bool) { model_.remove(index_); });
    addCommand("Move the step up", {}, {Qt::ALT | Qt::Key_Up}, [this](bool) { Q_EMIT moveRequested(index_ - 1); });
    addCommand("Move the step down", {}, {Qt::ALT | Qt::Key_Down}, [this](bool) { Q_EMIT moveRequested(index_ + 1); });
    fold_ =
        addCommand("Fold the step", {}, {Qt::Key_F}, [this](bool on) { form_->setVisible(!on && !editors_.empty()); });
    for (QAction* action : {view_, bypass_, fold_}) action->setCheckable(true);

    setRole(title_, Role::Heading);
    title_->setCursor(Qt::OpenHandCursor);
    setRole(time_, Role::Muted);
    describe(time_, "Time", "How long this step takes");
    time_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    time_->setFixedSize(fontMetrics().size(0, "bypassed") + QSize(4, 0));  // So that a new time moves nothing.

    QHBoxLayout* row =
        rowOf({title_, time_, buttonFor(view_), buttonFor(bypass_), buttonFor(reset), buttonFor(remove)});
    row->setStretch(0, 1);
    row->setSpacing(0);
    row->insertSpacing(2, 4);
    return row;
}

void StepCard::makeForm() {
    auto* grid = new QGridLayout(form_);
    grid->setContentsMargins(0, 0, 3, 3);
    grid->setVerticalSpacing(3);
    grid->setColumnMinimumWidth(0, fontMetrics().horizontalAdvance("Threshold"));
    grid->setColumnStretch(1, 1);
    for (const Parameter& parameter : filter_.parameters) {
        const auto row = static_cast<int>(editors_.size());
        Editor* editor = editors_.emplace_back(Editor::create(parameter));
        connect(editor, &Editor::edited, this, [this, key = keyOf(parameter)](const Value& value) {
            if (index_ < model_.size() && isVisible()) model_.setValue(index_, key, value);
        });
        connect(editor, &Editor::dragging, &model_, &RecipeModel::setDragging);
        connect(editor, &Editor::rejected, this, &StepCard::rejected);
        if (std::holds_alternative<Kernel>(parameter)) {
            grid->addWidget(editor, row, 0, 1, 2);
            continue;
        }
        QLabel* label = plainLabel(labelOf(parameter));
        label->setToolTip(QString::fromUtf8(helpOf(parameter)));
        setRole(label, Role::Muted);
        grid->addWidget(label, row, 0);
        grid->addWidget(editor, row, 1);
    }
    if (editors_.empty()) form_->hide();
}

void StepCard::showStep(int index) {
    index_ = index;
    const Step& step = model_.recipe()[index];
    for (std::size_t place = 0; place < editors_.size(); ++place) {
        const std::string_view key = keyOf(filter_.parameters[place]);
        if (!shown_ || (*shown_)[key] != step.values[key]) editors_[place]->showValue(step.values[key]);
    }
    shown_ = step.values;

    view_->setChecked(model_.viewedStep() == index);
    bypass_->setChecked(step.bypassed);
    form_->setEnabled(!step.bypassed);
    const bool counts = !step.bypassed && index <= model_.viewedStep().value_or(index);
    setRole(title_, counts ? Role::Heading : Role::Muted);
    if (!counts) showSeconds({});
}

void StepCard::showSeconds(std::optional<double> seconds) {
    time_->setText(bypass_->isChecked() ? "bypassed" : seconds ? QString::fromStdString(formatSeconds(*seconds)) : "");
}

void StepCard::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && event->pos().y() <= title_->geometry().bottom() + 4)
        pressed_ = event->pos();
}

void StepCard::mouseMoveEvent(QMouseEvent* event) {
    if (!pressed_) return;
    dragging_ |= (event->pos() - *pressed_).manhattanLength() >= QApplication::startDragDistance();
    if (dragging_) Q_EMIT dragged(mapToParent(event->pos()));
}

void StepCard::mouseReleaseEvent(QMouseEvent*) {
    if (!std::exchange(pressed_, {})) return;
    if (std::exchange(dragging_, false)) {
        Q_EMIT dropped();
    } else {
        fold_->trigger();
    }
}

}  // namespace warplight::ui
