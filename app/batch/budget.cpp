#include "app/batch/budget.h"

#include <algorithm>

#include "app/image/bands.h"

namespace warplight::batch {

Budget::Share Budget::take(std::size_t bytes, const std::stop_token& stop) {
    bytes = std::min(bytes, capacity_);
    std::unique_lock lock(mutex_);
    if (!waiting_.empty() || bytes > free_) {
        std::condition_variable_any turn;
        const auto place = waiting_.insert(waiting_.end(), &turn);
        const bool granted = turn.wait(lock, stop, [&] { return place == waiting_.begin() && bytes <= free_; });
        waiting_.erase(place);
        wakeFirst();
        if (!granted) throw Cancelled();
    }
    free_ -= bytes;
    lock.unlock();
    return {this, [bytes](Budget* budget) { budget->giveBack(bytes); }};
}

void Budget::giveBack(std::size_t bytes) {
    const std::scoped_lock lock(mutex_);
    free_ += bytes;
    wakeFirst();
}

void Budget::wakeFirst() {
    if (!waiting_.empty()) waiting_.front()->notify_one();
}

}  // namespace warplight::batch
