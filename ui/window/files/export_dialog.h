#pragma once

#include <QDialog>

#include "ui/window/model/export.h"

class QCheckBox;
class QComboBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QSpinBox;

namespace warplight::ui {

/// Asks where and how to export, and says beforehand what the format would lose.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    ExportDialog(Snapshot snapshot, QWidget* parent);

    /// Asks first if a file would be replaced.
    void accept() override;

Q_SIGNALS:
    void confirmed(const warplight::ui::ExportOptions& options);

private:
    ExportOptions options() const;
    void browse();
    void changeExtension();
    void review();
    void finish(bool overwrite);

    Snapshot snapshot_;
    std::filesystem::path folder_;
    QFormLayout* form_;
    QLineEdit* path_;
    QComboBox* format_;
    QSpinBox* quality_;
    QComboBox* depth_;
    QCheckBox* allPages_;
    QLabel* notes_;
    QPushButton* export_;
};

}  // namespace warplight::ui
