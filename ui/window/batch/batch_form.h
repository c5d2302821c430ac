#pragma once

#include <QWidget>

#include "app/batch/request.h"

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QSpinBox;

namespace warplight::ui {

/// Which files a batch reads, and what it writes.
class BatchForm : public QWidget {
    Q_OBJECT

public:
    explicit BatchForm(QWidget* parent = nullptr);

    /// Without a recipe or a back end.
    batch::Request request() const;

    /// Unless the user has chosen a folder here.
    void suggestInput(const std::filesystem::path& folder);
    void showRecipe(const Recipe& recipe);

Q_SIGNALS:
    void edited();

private:
    QLineEdit* makeField(const char* name, const QString& title, const QString& tip);
    QLayout* withBrowseButton(QLineEdit* field);
    QLayout* makeInputOptions();
    QLayout* makeOutputOptions();
    void suggestOutput();

    QString suggestedInput_;
    QString suggestedOutput_;
    QLineEdit* input_;
    QLineEdit* output_;
    QLineEdit* include_;
    QLineEdit* name_;
    QLabel* steps_;
    QCheckBox* recursive_;
    QCheckBox* overwrite_;
    QComboBox* format_;
    QComboBox* strip_;
    QSpinBox* quality_;
};

}  // namespace warplight::ui
