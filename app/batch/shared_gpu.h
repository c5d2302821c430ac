#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "app/batch/budget.h"
#include "app/batch/item.h"
#include "app/engine/backend.h"
#include "gpu/jpeg/codec.h"

namespace warplight::batch {

/// The GPU as the threads of a batch share it. CUDA and nvJPEG start when the first file needs them.
class SharedGpu {
public:
    SharedGpu(const BackendOptions& options, bool quickerOnCpu) : options_(options), quickerOnCpu_(quickerOnCpu) {}

    /// Throws if CUDA is asked for and does not start.
    const BackendChoice& backend();
    /// Null if there is no GPU, or nvJPEG does not start.
    gpu::JpegCodec* codec();

    /// Calls `work` once about `bytes` of device memory are free. If it runs out all the same, calls it again with the
    /// device to itself, and tells the item.
    void withMemory(std::size_t bytes, Item& item, const std::stop_token& stop, const std::function<void()>& work);

    /// After an error: whether it is one from which CUDA does not recover.
    bool isLost();
    /// What was slower than it could be, and why. Only once the threads have ended.
    const std::vector<std::string>& notes() const { return notes_; }

private:
    void start();

    BackendOptions options_;
    bool quickerOnCpu_;
    std::mutex startMutex_;
    std::atomic<bool> started_ = false;
    BackendChoice backend_;
    std::optional<gpu::Stream> probe_;
    std::optional<Budget> memory_;
    bool codecTried_ = false;
    std::optional<gpu::JpegCodec> codec_;
    std::vector<std::string> notes_;
};

}  // namespace warplight::batch
