#pragma once

#include <QWidget>
#include <filesystem>

#include "app/compare/machine.h"
#include "ui/window/speed/study_runner.h"

class QComboBox;
class QLabel;
class QProgressBar;
class QPushButton;
class QStackedWidget;
class QTabBar;

namespace warplight::ui {

class StudyPage;

/// The studies that run on request, in the background.
class SpeedPanel : public QWidget {
    Q_OBJECT

public:
    enum class Study : std::uint8_t { Measure, Race, Sweep, Amdahl, Devices };

    explicit SpeedPanel(QWidget* parent = nullptr);

    /// For every change of image, recipe or device; it is cheap. If the task is another, the figures look stale from
    /// then on, and a study under way is cancelled.
    void setTask(const Task& task);
    /// `whyNoInterop` is empty while interop is active.
    void setDisplay(const QString& renderer, const QString& whyNoInterop);
    /// No study runs while something else of ours does. `reason` is such as "A batch is running", or empty.
    void setBlocked(const QString& reason);

    QSize sizeHint() const override { return {800, 24 * fontMetrics().height()}; }

    /// One for each study, for a menu. Each asks to be shown, and starts its study.
    QList<QAction*> studyActions() const { return studyActions_; }

    /// The page that is showing.
    StudyPage& page() const;
    /// Saves what that page found, as CSV, JSON, PNG or SVG by the extension. Throws Error.
    void exportTo(const std::filesystem::path& path, bool overwrite) const;

Q_SIGNALS:
    void showRequested();
    /// While this is true, stop the background comparison and start no other work.
    void busyChanged(bool busy);
    /// A CUDA index.
    void deviceChosen(int index);

private:
    Study study() const;
    StudyPage& pageOf(Study study) const;
    void addStudies();
    QLayout* makeControls();
    QString whyNotNow() const;
    void start();
    StudyRunner::Work workOf(Study study);
    void showDevices(std::vector<DeviceSpeeds> devices);
    void askWhereToExport(const QString& extension);
    void refresh();

    Task task_;
    std::optional<Display> display_;
    std::optional<std::vector<DeviceSpeeds>> measuredDevices_;
    std::vector<std::string> targetNames_;
    Study running_ = Study::Measure;
    QString blocked_;
    QString notice_;
    QList<QAction*> studyActions_;

    QTabBar* tabs_;
    QStackedWidget* pages_;
    QLabel* status_;
    QProgressBar* progress_;
    QComboBox* targets_;
    QComboBox* devices_;
    QPushButton* replay_;
    QPushButton* run_;
    QPushButton* export_;
    StudyRunner runner_;
};

}  // namespace warplight::ui
