#pragma once

#include <QWidget>

#include "app/filters/parameter.h"

class QLineEdit;

namespace warplight::ui {

/// The controls for one parameter. They show a value and propose others, and leave the decision to the recipe.
class Editor : public QWidget {
    Q_OBJECT

public:
    /// The parameter must outlive the editor, as those of the catalog do.
    static Editor* create(const Parameter& parameter);

    virtual void showValue(const Value& value) = 0;

Q_SIGNALS:
    void edited(const warplight::Value& value);
    void dragging(bool dragging);
    void rejected(const QString& why);

protected:
    explicit Editor(const Parameter& parameter) : parameter_(parameter) {}

    const Parameter& parameter() const { return parameter_; }
    QString textOf(const Value& value) const;
    /// Proposes typed text, or says what is wrong with it.
    bool submit(const QString& text);
    /// Names a control after the parameter and, if it has several, its `part`.
    void describeControl(QWidget* control, const QString& part = {}) const;
    /// A field whose text is submitted with Enter, or on leaving it.
    QLineEdit* makeField();
    void showInField(QLineEdit* field, const Value& value) const;

private:
    const Parameter& parameter_;
};

/// The parameter's key as a label, such as "Sigma".
QString labelOf(const Parameter& parameter);

}  // namespace warplight::ui
