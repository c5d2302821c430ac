#include "app/batch/shared_gpu.h"

#include <algorithm>
#include <cstdlib>

#include "gpu/runtime/error.h"

namespace warplight::batch {
namespace {

/// Enough to keep the JPEG engines and the multiprocessors busy. Each costs start-up time and scratch memory.
const std::size_t kCodecs = std::getenv("WL_CODECS") ? std::atoi(std::getenv("WL_CODECS")) : 14;

}  // namespace

SharedGpu::SharedGpu(const BackendOptions& options) : options_(options), codecs_(kCodecs) {}

const BackendChoice& SharedGpu::backend() {
    if (!started_) start();
    return backend_;
}

void SharedGpu::start() {
    const std::scoped_lock lock(startMutex_);
    if (started_) return;
    backend_ = chooseBackend(options_);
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

bool SharedGpu::hasCodecs() {
    const gpu::Device* device = backend().device;
    const std::scoped_lock lock(startMutex_);
    if (device && !library_) {
        try {
            library_ = gpu::openJpegLibrary(*device);
        } catch (const gpu::Error& error) {
            library_ = nullptr;
            notes_.push_back(std::string("JPEGs went through libvips: ") + error.what());
        }
    }
    return library_ && *library_;
}

void SharedGpu::withMemory(std::size_t bytes, Item& item, const std::stop_token& stop,
                           const std::function<void()>& work) {
    try {
        const Budget::Share share = memory_->take(bytes, stop);
        work();
    } catch (const gpu::OutOfMemory&) {
        const Budget::Share everything = memory_->take(memory_->capacity(), stop);
        idle_.clear();  // Nobody else has a share, and so nobody has a codec.
        work();
        item.notes.emplace_back("the GPU's memory was short, so it waited to run alone");
    }
}

void SharedGpu::withCodec(const std::stop_token& stop, const std::function<void(gpu::JpegCodec&)>& work) {
    const Budget::Share turn = codecs_.take(1, stop);
    std::unique_ptr<gpu::JpegCodec> codec;
    if (const std::scoped_lock lock(idleMutex_); !idle_.empty()) {
        codec = std::move(idle_.back());
        idle_.pop_back();
    }
    if (!codec) codec = std::make_unique<gpu::JpegCodec>(*library_);
    work(*codec);
    const std::scoped_lock lock(idleMutex_);
    idle_.push_back(std::move(codec));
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
