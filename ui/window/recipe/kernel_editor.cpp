#include "ui/window/recipe/kernel_editor.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QLabel>
#include <QSpinBox>
#include <QTableWidget>
#include <QVBoxLayout>
#include <algorithm>

#include "app/text.h"
#include "ui/window/look/controls.h"

namespace warplight::ui {
namespace {

constexpr int kRowHeight = 23;
constexpr int kMostVisibleCells = 7;

/// Grows with zeros, or shrinks, about the centre.
Matrix resized(const Matrix& matrix, int width, int height) {
    Matrix result{width, height, {}};
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const QPoint from(x - width / 2 + matrix.width / 2, y - height / 2 + matrix.height / 2);
            result.weights.push_back(
                QRect(0, 0, matrix.width, matrix.height).contains(from) ? matrix.at(from.x(), from.y()) : 0);
        }
    }
    return result;
}

/// Takes Ctrl+V from the window, which would paste an image.
class WeightGrid : public QTableWidget {
public:
    explicit WeightGrid(QAction* paste) : paste_(paste) {}

protected:
    bool event(QEvent* event) override {
        if (event->type() != QEvent::ShortcutOverride) return QTableWidget::event(event);
        auto* key = static_cast<QKeyEvent*>(event);
        key->setAccepted(key->matches(QKeySequence::Paste) || isTypedOrMoves(*key));
        return true;
    }

    void keyPressEvent(QKeyEvent* event) override {
        if (event->matches(QKeySequence::Paste)) {
            paste_->trigger();
        } else {
            QTableWidget::keyPressEvent(event);
        }
    }

private:
    QAction* paste_;
};

}  // namespace

KernelEditor::KernelEditor(const Parameter& parameter)
    : Editor(parameter), named_(new ComboBox), columns_(makeSide("columns")), rows_(makeSide("rows")) {
    for (const auto& [name, matrix] : std::get<Kernel>(parameter).named) named_->addItem(QString::fromUtf8(name));
    named_->setPlaceholderText("custom");
    describeControl(named_, "name");
    connect(named_, &QComboBox::textActivated, this, &KernelEditor::submit);

    QAction* pasting = makeAction(this, "Paste a matrix", "paste");
    connect(pasting, &QAction::triggered, this, &KernelEditor::paste);
    grid_ = new WeightGrid(pasting);
    describeControl(grid_, "weights");
    grid_->setTabKeyNavigation(false);
    grid_->setSelectionMode(QAbstractItemView::SingleSelection);
    grid_->horizontalHeader()->hide();
    grid_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    grid_->horizontalHeader()->setMinimumSectionSize(36);
    grid_->verticalHeader()->hide();
    grid_->verticalHeader()->setMinimumSectionSize(kRowHeight);
    grid_->verticalHeader()->setDefaultSectionSize(kRowHeight);
    connect(grid_, &QTableWidget::cellChanged, this, &KernelEditor::changeWeight);

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    QHBoxLayout* row = rowOf({named_, columns_, new QLabel("×"), rows_, buttonFor(pasting)});
    row->setStretch(0, 1);
    column->addLayout(row);
    column->addWidget(grid_);
}

QSpinBox* KernelEditor::makeSide(const QString& name) {
    auto* side = new QSpinBox;
    side->setRange(1, std::get<Kernel>(parameter()).largestSide);
    side->setSingleStep(2);
    side->setKeyboardTracking(false);
    describeControl(side, name);
    connect(side, &QSpinBox::valueChanged, this, &KernelEditor::changeSize);
    return side;
}

void KernelEditor::showValue(const Value& value) {
    matrix_ = std::get<Matrix>(value);
    named_->setCurrentIndex(named_->findText(textOf(value)));
    const QSignalBlocker quietColumns(columns_);
    const QSignalBlocker quietRows(rows_);
    const QSignalBlocker quietGrid(grid_);
    columns_->setValue(matrix_.width);
    rows_->setValue(matrix_.height);
    grid_->setColumnCount(matrix_.width);
    grid_->setRowCount(matrix_.height);
    const int scrollBar = matrix_.width > kMostVisibleCells ? 10 : 0;
    grid_->setFixedHeight(std::min(matrix_.height, kMostVisibleCells) * kRowHeight + 2 + scrollBar);
    for (int y = 0; y < matrix_.height; ++y) {
        for (int x = 0; x < matrix_.width; ++x) {
            if (grid_->item(y, x) == nullptr) grid_->setItem(y, x, new QTableWidgetItem);
            grid_->item(y, x)->setTextAlignment(Qt::AlignCenter);
            grid_->item(y, x)->setText(QString::fromStdString(formatNumber(matrix_.at(x, y))));
        }
    }
}

void KernelEditor::changeWeight(int row, int column) {
    const QString text = grid_->item(row, column)->text().trimmed();
    Matrix changed = matrix_;
    if (const std::optional<double> weight = parseNumber(text.toStdString())) {
        changed.weights[row * changed.width + column] = *weight;
        Q_EMIT edited(changed);
    } else {
        showValue(changed);
        Q_EMIT rejected(QString("'%1' is not a number such as -1, 0.25 or 1/9.").arg(text));
    }
}

void KernelEditor::changeSize() { Q_EMIT edited(resized(matrix_, columns_->value(), rows_->value())); }

void KernelEditor::paste() { submit(QGuiApplication::clipboard()->text()); }

}  // namespace warplight::ui
