#include "ui/window/model/worker.h"

#include <atomic>
#include <new>
#include <utility>

namespace warplight::ui {

Worker::~Worker() { stop_.request_stop(); }

void Worker::follow(Task task) {
    const bool wasBusy = busy();
    {
        const std::scoped_lock lock(mutex_);
        std::swap(waiting_, task);
        waitingStop_ = stop_.get_token();
        ++asked_;
    }
    wake_.notify_one();
    if (!thread_.joinable()) thread_ = std::jthread([this](const std::stop_token& quit) { serve(quit); });
    if (!wasBusy) Q_EMIT busyChanged(true);
}

void Worker::replace(Task task) {
    std::exchange(stop_, {}).request_stop();
    follow(std::move(task));
}

void Worker::cancel() {
    std::exchange(stop_, {}).request_stop();
    deliver(asked_, {});
}

void Worker::serve(const std::stop_token& quit) {
    while (true) {
        std::unique_lock lock(mutex_);
        if (!wake_.wait(lock, quit, [&] { return static_cast<bool>(waiting_); })) return;
        Task task = std::exchange(waiting_, {});
        const std::stop_token stop = waitingStop_;
        const std::uint64_t number = asked_;
        lock.unlock();

        Delivery delivery = attempt(std::exchange(task, {}), stop);
        QMetaObject::invokeMethod(this, [this, stop, number, delivery = std::move(delivery)] {
            if (!stop.stop_requested()) deliver(number, delivery);
        });
    }
}

Worker::Delivery Worker::attempt(const Task& task, const std::stop_token& stop) {
    std::atomic<int> reported = 0;
    const Job job{stop, [&](double fraction) {
                      const int percent = static_cast<int>(fraction * 100);
                      if (reported.exchange(percent) == percent) return;
                      QMetaObject::invokeMethod(this, [this, stop, fraction] {
                          if (!stop.stop_requested()) Q_EMIT progressed(fraction);
                      });
                  }};
    try {
        job.throwIfStopped();
        return task(job);
    } catch (const Cancelled&) {
        return {};
    } catch (const std::bad_alloc&) {
        return [this] { Q_EMIT failed("There is not enough memory for this image."); };
    } catch (const std::exception& error) {
        return [this, message = QString::fromUtf8(error.what())] { Q_EMIT failed(message); };
    }
}

void Worker::deliver(std::uint64_t number, const Delivery& delivery) {
    const bool wasBusy = busy();
    finished_ = number;
    if (delivery) delivery();
    if (wasBusy && !busy()) Q_EMIT busyChanged(false);
}

std::unique_lock<std::mutex> claimAllCores() {
    static std::mutex cores;
    return std::unique_lock(cores);
}

}  // namespace warplight::ui
