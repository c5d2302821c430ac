#pragma once

#include <condition_variable>
#include <cstddef>
#include <list>
#include <memory>
#include <mutex>
#include <stop_token>

namespace warplight::batch {

/// Bytes that threads take in the order they asked, so that small files cannot starve a large one.
class Budget {
public:
    /// Gives its bytes back when it goes.
    using Share = std::shared_ptr<void>;

    explicit Budget(std::size_t bytes) : capacity_(bytes), free_(bytes) {}

    std::size_t capacity() const { return capacity_; }

    /// Waits until the bytes are free. Whoever asks for more than there is gets everything, and so runs alone.
    /// Throws Cancelled.
    [[nodiscard]] Share take(std::size_t bytes, const std::stop_token& stop);

private:
    void giveBack(std::size_t bytes);
    void wakeFirst();

    std::size_t capacity_;
    std::mutex mutex_;
    std::size_t free_;
    std::list<std::condition_variable_any*> waiting_;
};

}  // namespace warplight::batch
