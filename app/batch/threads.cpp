#include "app/batch/threads.h"

#include <algorithm>
#include <atomic>
#include <thread>
#include <vector>

#include <opencv2/core/utility.hpp>

namespace warplight::batch {

int coreCount() { return cv::getNumberOfCPUs(); }

void forEachOnThreads(std::size_t count, int threads, const std::stop_token& stop,
                      const std::function<void(std::size_t index)>& work) {
    std::atomic<std::size_t> next = 0;
    std::vector<std::jthread> workers(std::min<std::size_t>(threads, count));
    for (std::jthread& worker : workers) {
        worker = std::jthread([&] {
            for (std::size_t index = next++; index < count && !stop.stop_requested(); index = next++) work(index);
        });
    }
}

}  // namespace warplight::batch
