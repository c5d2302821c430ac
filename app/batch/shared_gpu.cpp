#include "app/batch/shared_gpu.h"

#include <algorithm>
#include <utility>

#include "gpu/runtime/error.h"

namespace warplight::batch {

const BackendChoice& SharedGpu::backend() {
    if (!started_) start();
    return backend_;
}

void SharedGpu::start() {
    const std::scoped_lock lock(startMutex_);
    if (started_) return;
    backend_ = quickerOnCpu_ ? BackendChoice{.whyCpu = "the CPU is quicker than starting CUDA for this job"}
                             : chooseBackend(options_);
    if (const gpu::Device* device = backend_.device) {
        memory_.emplace(std::min(options_.gpuMemory.value_or(device->memoryBytes), device->memoryBytes / 4 * 3));
        try {
            probe_.emplace(*device);
        } catch (const gpu::Error& error) {  // Another program has all its memory, or has it to itself.
            if (!backend_.mayFallBack) throw;
            backend_ = {.whyCpu = error.what()};
        }
    }
    if (!backend_.whyCpu.empty()) notes_.push_back("the GPU was not used: " + backend_.whyCpu);
    started_ = true;
}

gpu::JpegCodec* SharedGpu::codec() {
    const gpu::Device* device = backend().device;
    const std::scoped_lock lock(startMutex_);
    try {
        if (device != nullptr && !std::exchange(codecTried_, true)) codec_.emplace(*device);
    } catch (const gpu::Error& error) {
        notes_.push_back(std::string("JPEGs went through the host's codecs: ") + error.what());
    }
    return codec_ ? &*codec_ : nullptr;
}

void SharedGpu::withMemory(std::size_t bytes, Item& item, const std::stop_token& stop,
                           const std::function<void()>& work) {
    try {
        const Budget::Share share = memory_->take(bytes, stop);
        work();
    } catch (const gpu::OutOfMemory&) {
        const Budget::Share everything = memory_->take(memory_->capacity(), stop);
        if (const std::scoped_lock lock(startMutex_); codec_) codec_->shrink();
        work();
        item.note("the GPU's memory was short, so it waited to run alone");
    }
}

bool SharedGpu::isLost() {
    try {
        if (started_ && probe_) probe_->wait();
        return false;
    } catch (const gpu::Error&) {
        return true;
    }
}

}  // namespace warplight::batch
