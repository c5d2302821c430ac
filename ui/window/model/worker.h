#pragma once

#include <QObject>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "app/image/bands.h"

namespace warplight::ui {

/// A thread for one kind of background work, on which only the newest request waits.
///
/// A task shares nothing with the GUI thread: it works on copies, and returns a delivery, which runs there. Declare a
/// worker after whatever its tasks use, so that it is stopped first.
class Worker : public QObject {
    Q_OBJECT

public:
    using Delivery = std::function<void()>;
    using Task = std::function<Delivery(const Job&)>;

    Worker() = default;
    ~Worker() override;

    /// Lets the running task finish and deliver, so that a stream of requests shows progress.
    void follow(Task task);
    /// Cancels first.
    void replace(Task task);
    /// Stops the running task. Nothing that was asked for so far is delivered.
    void cancel();

    /// Until the newest task has delivered or failed.
    bool busy() const { return finished_ != asked_; }

Q_SIGNALS:
    void progressed(double fraction);
    void failed(const QString& message);
    void busyChanged(bool busy);

private:
    void serve(const std::stop_token& quit);
    Delivery attempt(const Task& task, const std::stop_token& stop);
    void deliver(std::uint64_t number, const Delivery& delivery);

    // The GUI thread's.
    std::uint64_t finished_ = 0;
    std::stop_source stop_;

    // Written under the mutex.
    std::uint64_t asked_ = 0;
    Task waiting_;
    std::stop_token waitingStop_;

    std::mutex mutex_;
    std::condition_variable_any wake_;
    std::jthread thread_;
};

/// OpenCV's threads serve one caller at a time, and leave any other with a single core. Long work on them holds this.
std::unique_lock<std::mutex> claimAllCores();

}  // namespace warplight::ui
