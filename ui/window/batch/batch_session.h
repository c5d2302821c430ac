#pragma once

#include <QElapsedTimer>
#include <QObject>
#include <QThreadPool>
#include <QTimer>
#include <functional>
#include <mutex>
#include <set>
#include <stop_token>

#include "app/batch/pipeline.h"
#include "ui/window/batch/item_model.h"
#include "ui/window/chart/chart.h"

namespace warplight::ui {

/// Plans and runs batches on a thread of its own, and keeps the GUI thread's picture of them.
class BatchSession : public QObject {
    Q_OBJECT

public:
    enum class Phase : std::uint8_t { Planning, Ready, Refused, Running, Stopping, Finished };

    explicit BatchSession(QObject* parent = nullptr);
    ~BatchSession() override;

    // Each of these three replaces a preview that is under way, and is not for a session that is running.
    void preview(const batch::Request& request);
    void start(const batch::Request& request);
    /// Runs the files that failed again, with the recipe that they had.
    void retryFailures();
    void cancel();

    Phase phase() const { return phase_; }
    bool isRunning() const { return phase_ == Phase::Running || phase_ == Phase::Stopping; }
    /// Of the latest run.
    const Recipe& recipe() const { return request_.recipe; }
    ItemModel& items() { return items_; }
    const QString& headline() const { return headline_; }
    const QString& details() const { return details_; }
    int filesToRun() const { return filesToRun_; }
    int filesRun() const { return filesRun_; }
    /// Files a second, against seconds.
    const std::vector<ChartPoint>& throughput() const { return throughput_; }

Q_SIGNALS:
    void changed();

private:
    using Work = std::function<void(const std::stop_token&)>;

    void launch(Phase phase, const QString& headline, const Work& work);
    /// From the working thread. Dropped if the work has been replaced by the time it arrives.
    void post(const std::stop_token& stop, const std::function<void()>& update);
    void run(const batch::Request& request, const std::set<std::string>& only);
    void collectChanges();
    void sampleThroughput();
    void enter(Phase phase, const QString& headline, const QString& details = {});

    Phase phase_ = Phase::Planning;
    batch::Request request_;
    ItemModel items_;
    QString headline_;
    QString details_;
    int filesToRun_ = 0;
    int filesRun_ = 0;
    int filesSampled_ = 0;
    std::vector<ChartPoint> throughput_;
    QElapsedTimer clock_;
    QTimer ticker_;

    std::mutex mutex_;
    std::vector<ItemModel::Change> changes_;  ///< Not yet in `items_`.
    std::stop_source stop_;
    QThreadPool thread_;
};

}  // namespace warplight::ui
