#pragma once

#include <QDialog>
#include <QTimer>
#include <filesystem>

#include "app/batch/request.h"

class QLabel;
class QProgressBar;
class QTableView;

namespace warplight::ui {

class BatchForm;
class BatchSession;
class ChartView;

/// Runs the window's recipe over a folder. It is modeless, and a batch goes on while it is hidden. Destroying it
/// cancels the batch and waits for it.
class BatchDialog : public QDialog {
    Q_OBJECT

public:
    explicit BatchDialog(QWidget* parent = nullptr);

    // A running batch keeps what it started with.
    void setRecipe(const Recipe& recipe);
    void setBackend(const BackendOptions& backend);
    void setInputFolder(const std::filesystem::path& folder);

    bool isRunning() const;

Q_SIGNALS:
    void runningChanged();

protected:
    void showEvent(QShowEvent* event) override;

private:
    QTableView* makeTable();
    QLayout* makeButtons();

    batch::Request request() const;
    void previewSoon();
    void showState();
    void showChart();

    Recipe recipe_;
    BackendOptions backend_;
    QTimer previewDelay_;
    bool wasRunning_ = false;

    BatchSession* session_;
    BatchForm* form_;
    ChartView* chart_;
    QProgressBar* progress_;
    QLabel* headline_;
    QLabel* details_;
    QPushButton* openFolder_ = nullptr;
    QPushButton* retry_ = nullptr;
    QPushButton* cancel_ = nullptr;
    QPushButton* start_ = nullptr;
};

}  // namespace warplight::ui
