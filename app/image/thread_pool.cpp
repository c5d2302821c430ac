#include "app/image/thread_pool.h"

#include <QThreadPool>
#include <algorithm>
#include <atomic>
#include <memory>
#include <utility>

#include <opencv2/core/parallel/parallel_backend.hpp>
#include <opencv2/core/utility.hpp>

namespace warplight {
namespace {

thread_local int threadNumber = 0;
thread_local int threadLimit = 0;  // Or none.

/// Orders a hand-over once more, for ThreadSanitizer, which cannot see the locks inside Qt.
std::atomic<unsigned> handOvers = 0;

/// A helper may wake after the loop has ended, so the helpers share this with the caller.
struct Loop {
    int tasks;
    cv::parallel::ParallelForAPI::FN_parallel_for_body_cb_t body;
    void* data;
    std::atomic<int> next = 0;
    std::atomic<int> done = 0;

    void takeTasks() {
        for (int task = next++; task < tasks; task = next++) {
            body(task, task + 1, data);
            if (++done == tasks) done.notify_one();
        }
    }
};

class SleepingThreads : public cv::parallel::ParallelForAPI {
public:
    void parallel_for(int tasks, FN_parallel_for_body_cb_t body, void* data) override {
        const auto loop = std::make_shared<Loop>(tasks, body, data);
        for (int helper = 1; helper < std::min(tasks, getNumThreads()); ++helper) {
            QRunnable* const help = QRunnable::create([loop, helper] {
                handOvers.load();
                threadNumber = helper;
                loop->takeTasks();
            });
            ++handOvers;
            helpers_.start(help);
        }
        loop->takeTasks();
        for (int done = loop->done; done < tasks; done = loop->done) loop->done.wait(done);
    }

    int getThreadNum() const override { return threadNumber; }
    int getNumThreads() const override { return threadLimit > 0 ? threadLimit : threads_.load(); }
    int setNumThreads(int threads) override {
        helpers_.setMaxThreadCount(std::max(threads - 1, 1));
        return threads_.exchange(std::max(threads, 1));
    }
    const char* getName() const override { return "QThreadPool"; }

private:
    QThreadPool helpers_;
    std::atomic<int> threads_ = 1;
};

}  // namespace

void useSleepingThreads() {
    // Or OpenCV first searches its folder for plug-ins, which is a third of our start-up time.
    qputenv("OPENCV_PARALLEL_BACKEND", "none");
    cv::parallel::setParallelForBackend(std::make_shared<SleepingThreads>());
    cv::setNumThreads(-1);
}

ThreadLimit::ThreadLimit(int threads) : before_(std::exchange(threadLimit, threads)) {}

ThreadLimit::~ThreadLimit() { threadLimit = before_; }

}  // namespace warplight
