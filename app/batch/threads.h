#pragma once

#include <cstddef>
#include <functional>
#include <stop_token>

namespace warplight::batch {

/// That this process may use.
int coreCount();

/// Starts `work(0)` to `work(count - 1)` in order, on threads of their own, until `stop` is requested. These are not
/// OpenCV's threads, which the window needs meanwhile. `work` does not throw. Each thread first asks whether
/// it is worthwhile.
void forEachOnThreads(std::size_t count, int threads, const std::stop_token& stop,
                      const std::function<void(std::size_t index)>& work,
                      const std::function<bool(int thread)>& isWorthwhile = {});

}  // namespace warplight::batch
