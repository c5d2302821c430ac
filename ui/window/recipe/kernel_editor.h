#pragma once

#include "ui/window/recipe/editor.h"

class QComboBox;
class QSpinBox;
class QTableWidget;

namespace warplight::ui {

/// A grid of weights, to type into, resize, pick by name, or paste from a spreadsheet, NumPy or MATLAB.
class KernelEditor : public Editor {
public:
    explicit KernelEditor(const Parameter& parameter);

    void showValue(const Value& value) override;

private:
    QSpinBox* makeSide(const QString& name);
    void changeWeight(int row, int column);
    void changeSize();
    void paste();

    Matrix matrix_;
    QComboBox* named_;
    QSpinBox* columns_;
    QSpinBox* rows_;
    QTableWidget* grid_;
};

}  // namespace warplight::ui
