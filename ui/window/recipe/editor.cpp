#include "ui/window/recipe/editor.h"

#include <QCheckBox>
#include <QComboBox>
#include <QHBoxLayout>
#include <QLineEdit>
#include <QToolButton>
#include <algorithm>

#include "app/error.h"
#include "ui/window/look/controls.h"
#include "ui/window/look/theme.h"
#include "ui/window/recipe/kernel_editor.h"
#include "ui/window/recipe/slider_stops.h"

namespace warplight::ui {
namespace {

class NumberEditor : public Editor {
public:
    explicit NumberEditor(const Parameter& parameter)
        : Editor(parameter),
          stops_(sliderStops(std::get<Number>(parameter))),
          slider_(new Slider),
          field_(makeField()) {
        slider_->setRange(0, static_cast<int>(stops_.size()) - 1);
        slider_->setPageStep(std::max(slider_->maximum() / 10, 1));
        describeControl(slider_);
        connect(slider_, &Slider::valueChanged, this, [this](int position) { Q_EMIT edited(stops_[position]); });
        connect(slider_, &Slider::dragging, this, &Editor::dragging);
        QHBoxLayout* row = rowOf({slider_, field_}, this);

        const std::string word(std::get<Number>(parameter).word);
        if (word.empty()) return;
        word_ = new QToolButton;
        word_->setText(QString::fromStdString(word));
        word_->setCheckable(true);
        word_->setProperty("quiet", true);
        describeControl(word_, word_->text());
        connect(word_, &QToolButton::clicked, this,
                [this, word](bool on) { Q_EMIT edited(on ? Value(word) : Value(stops_[slider_->value()])); });
        row->insertWidget(1, word_);
    }

    void showValue(const Value& value) override {
        const auto* number = std::get_if<double>(&value);
        showInField(field_, value);
        if (word_ != nullptr) word_->setChecked(number == nullptr);
        if (number == nullptr) return;
        const QSignalBlocker quiet(slider_);
        slider_->setValue(static_cast<int>(std::ranges::lower_bound(stops_, *number) - stops_.begin()));
    }

private:
    std::vector<double> stops_;
    Slider* slider_;
    QLineEdit* field_;
    QToolButton* word_ = nullptr;
};

class GridEditor : public Editor {
public:
    explicit GridEditor(const Parameter& parameter) : Editor(parameter), slider_(new Slider), field_(makeField()) {
        slider_->setRange(1, std::get<GridSize>(parameter).most);
        describeControl(slider_);
        connect(slider_, &Slider::valueChanged, this, [this](int side) { Q_EMIT edited(Grid{side, side}); });
        connect(slider_, &Slider::dragging, this, &Editor::dragging);
        rowOf({slider_, field_}, this);
    }

    void showValue(const Value& value) override {
        showInField(field_, value);
        const QSignalBlocker quiet(slider_);
        slider_->setValue(std::get<Grid>(value).columns);
    }

private:
    Slider* slider_;
    QLineEdit* field_;
};

class ToggleEditor : public Editor {
public:
    explicit ToggleEditor(const Parameter& parameter) : Editor(parameter), box_(new QCheckBox) {
        describeControl(box_);
        connect(box_, &QCheckBox::clicked, this, [this](bool on) { Q_EMIT edited(on); });
        rowOf({box_}, this);
    }

    void showValue(const Value& value) override { box_->setChecked(std::get<bool>(value)); }

private:
    QCheckBox* box_;
};

class ChoiceEditor : public Editor {
public:
    explicit ChoiceEditor(const Parameter& parameter) : Editor(parameter), box_(new ComboBox) {
        for (const std::string_view option : std::get<Choice>(parameter).options)
            box_->addItem(QString::fromUtf8(option));
        describeControl(box_);
        connect(box_, &QComboBox::textActivated, this, &ChoiceEditor::submit);
        rowOf({box_}, this);
    }

    void showValue(const Value& value) override { box_->setCurrentText(textOf(value)); }

private:
    QComboBox* box_;
};

}  // namespace

Editor* Editor::create(const Parameter& parameter) {
    if (std::holds_alternative<Number>(parameter)) return new NumberEditor(parameter);
    if (std::holds_alternative<Toggle>(parameter)) return new ToggleEditor(parameter);
    if (std::holds_alternative<Choice>(parameter)) return new ChoiceEditor(parameter);
    if (std::holds_alternative<GridSize>(parameter)) return new GridEditor(parameter);
    return new KernelEditor(parameter);
}

QString Editor::textOf(const Value& value) const { return QString::fromStdString(formatValue(parameter_, value)); }

bool Editor::submit(const QString& text) {
    try {
        Q_EMIT edited(parseValue(parameter_, text.toStdString()));
        return true;
    } catch (const UsageError& error) {
        Q_EMIT rejected(error.what());
        return false;
    }
}

void Editor::describeControl(QWidget* control, const QString& part) const {
    control->setObjectName((QString::fromUtf8(keyOf(parameter_)) + " " + part).trimmed());
    describe(control, (labelOf(parameter_) + " " + part).trimmed(),
             QString::fromUtf8(helpOf(parameter_)) + "\nTakes " + QString::fromStdString(allowedValues(parameter_)));
}

QLineEdit* Editor::makeField() {
    auto* field = new QLineEdit;
    field->setFixedWidth(fontMetrics().horizontalAdvance("00000") + 16);
    field->setAlignment(Qt::AlignRight);
    describeControl(field, "value");
    connect(field, &QLineEdit::editingFinished, this, [this, field] {
        if (!field->isModified()) return;
        field->setModified(false);
        setRole(field, submit(field->text()) ? Role::Plain : Role::Bad);
    });
    return field;
}

void Editor::showInField(QLineEdit* field, const Value& value) const {
    if (field->text() == textOf(value)) return;
    field->setText(textOf(value));
    field->setCursorPosition(0);
    setRole(field, Role::Plain);
}

QString labelOf(const Parameter& parameter) {
    const QString key = QString::fromUtf8(keyOf(parameter)).replace('-', ' ').replace('_', ' ');
    return key.first(1).toUpper() + key.sliced(1);
}

}  // namespace warplight::ui
