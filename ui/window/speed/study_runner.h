#pragma once

#include <QObject>
#include <QThreadPool>
#include <QTimer>
#include <atomic>
#include <functional>

#include "app/image/bands.h"

namespace warplight::ui {

/// Runs one study at a time in the background.
class StudyRunner : public QObject {
    Q_OBJECT

public:
    /// Runs on the GUI thread, unless the study was cancelled.
    using Ending = std::function<void()>;
    using Work = std::function<Ending(const Job&)>;

    explicit StudyRunner(QObject* parent = nullptr);
    ~StudyRunner() override;

    /// Cancels the study under way, without waiting for it.
    void start(const Work& work, const std::function<void(const QString& cause)>& onFailure);
    void cancel();

    /// A cancelled study counts until it has really stopped.
    bool isBusy() const { return unfinished_ > 0; }

Q_SIGNALS:
    void busyChanged(bool busy);
    void progressed(double fraction);

private:
    void finish(const std::stop_token& stop, const Ending& ending);

    int unfinished_ = 0;
    std::stop_source stop_;
    std::atomic<double> progress_ = 0;
    QTimer poll_;  ///< A signal from the worker would wake the GUI thread just as the next run starts.
    QThreadPool thread_;
};

}  // namespace warplight::ui
