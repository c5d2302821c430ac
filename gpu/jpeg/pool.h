#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>
#include <vector>

#include "gpu/jpeg/library.h"

namespace warplight::gpu {

/// Decoders or encoders, each with its own stream and for one thread at a time. They are made when they are needed.
template <class Worker>
class Pool {
public:
    Pool(JpegLibrary& library, int most) : library_(library), places_(most) {}

    /// Waits for a worker. One that throws is not used again.
    template <class Work>
    void with(Work work) {
        std::unique_ptr<Worker> worker = borrow();
        try {
            if (!worker) worker = std::make_unique<Worker>(library_);
            work(*worker);
        } catch (...) {
            worker.reset();
            giveBack(nullptr);
            throw;
        }
        giveBack(std::move(worker));
    }

    void shrink() {
        const std::scoped_lock lock(mutex_);
        idle_.clear();
    }

private:
    std::unique_ptr<Worker> borrow() {
        std::unique_lock lock(mutex_);
        returned_.wait(lock, [&] { return places_ > 0; });
        --places_;
        if (idle_.empty()) return nullptr;
        std::unique_ptr<Worker> worker = std::move(idle_.back());
        idle_.pop_back();
        return worker;
    }

    void giveBack(std::unique_ptr<Worker> worker) {
        const std::scoped_lock lock(mutex_);
        if (worker) idle_.push_back(std::move(worker));
        ++places_;
        returned_.notify_one();
    }

    JpegLibrary& library_;
    std::mutex mutex_;
    std::condition_variable returned_;
    int places_;
    std::vector<std::unique_ptr<Worker>> idle_;
};

}  // namespace warplight::gpu
