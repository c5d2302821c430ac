#include "app/batch/threads.h"

#include <algorithm>
#include <atomic>
#include <thread>
#include <vector>

#include <opencv2/core/utility.hpp>

namespace warplight::batch {

int coreCount() { return cv::getNumberOfCPUs(); }

void forEachOnThreads(std::size_t count, int threads, const std::stop_token& stop,
                      const std::function<void(std::size_t index)>& work,
                      const std::function<bool(int thread)>& isWorthwhile) {
    std::atomic<std::size_t> next = 0;
    std::vector<std::jthread> workers(std::min<std::size_t>(threads, count));
    for (int thread = 0; thread < std::ssize(workers); ++thread) {
        workers[thread] = std::jthread([&, thread] {
            if (isWorthwhile && !isWorthwhile(thread)) return;
            for (std::size_t index = next++; index < count && !stop.stop_requested(); index = next++) work(index);
        });
    }
}

}  // namespace warplight::batch
