#include "app/image/recycling.h"

#include <algorithm>
#include <list>
#include <memory>
#include <mutex>

#include <opencv2/core/utility.hpp>
#include <sys/mman.h>

namespace warplight {
namespace {

constexpr std::size_t kSmallestKept = std::size_t{4} << 20U;  // malloc reuses smaller blocks by itself.
constexpr std::size_t kMostKept = std::size_t{1} << 30U;

struct Block {
    std::unique_ptr<void, decltype(&cv::fastFree)> memory;
    std::size_t bytes;
};

/// Faults on small pages take about as long as decoding a JPEG into them.
void* allocateInHugePages(std::size_t bytes) {
    constexpr int kHugePage = 2 << 20;
    auto* const memory = static_cast<std::byte*>(cv::fastMalloc(bytes));
    std::byte* const first = cv::alignPtr(memory, kHugePage);
    madvise(first, (memory + bytes - first) / kHugePage * kHugePage, MADV_HUGEPAGE);
    return memory;
}

class RecyclingAllocator : public cv::MatAllocator {
public:
    cv::UMatData* allocate(int dimensions, const int* sizes, int type, void*, std::size_t* steps, cv::AccessFlag,
                           cv::UMatUsageFlags) const override {
        auto data = std::make_unique<cv::UMatData>(this);
        data->size = CV_ELEM_SIZE(type);
        for (int axis = dimensions - 1; axis >= 0; --axis) {
            steps[axis] = data->size;
            data->size *= sizes[axis];
        }
        data->data = data->origdata = static_cast<uchar*>(memoryFor(data->size));
        return data.release();
    }

    bool allocate(cv::UMatData* data, cv::AccessFlag, cv::UMatUsageFlags) const override { return data != nullptr; }

    void deallocate(cv::UMatData* data) const override {
        Block block{{data->origdata, cv::fastFree}, data->size};
        delete data;
        if (block.bytes >= kSmallestKept) keep(std::move(block));
    }

private:
    using Blocks = std::list<Block>;

    void* memoryFor(std::size_t bytes) const {
        if (bytes < kSmallestKept) return cv::fastMalloc(bytes);
        void* const kept = take(bytes);
        return kept != nullptr ? kept : allocateInHugePages(bytes);
    }

    /// Without a block of this size, frees as much as the caller is about to ask of the system.
    void* take(std::size_t bytes) const {
        Blocks leaving;
        const std::scoped_lock lock(mutex_);
        const auto match = std::ranges::find(kept_, bytes, &Block::bytes);
        if (match == kept_.end()) {
            shrinkTo(keptBytes_ - std::min(bytes, keptBytes_), leaving);
            return nullptr;
        }
        keptBytes_ -= bytes;
        leaving.splice(leaving.end(), kept_, match);
        return leaving.back().memory.release();
    }

    void keep(Block block) const {
        Blocks leaving;
        const std::scoped_lock lock(mutex_);
        keptBytes_ += block.bytes;
        kept_.push_front(std::move(block));
        shrinkTo(kMostKept, leaving);
    }

    /// The oldest go first. The caller frees them once it has let go of the lock.
    void shrinkTo(std::size_t bytes, Blocks& leaving) const {
        while (keptBytes_ > bytes) {
            keptBytes_ -= kept_.back().bytes;
            leaving.splice(leaving.end(), kept_, std::prev(kept_.end()));
        }
    }

    mutable std::mutex mutex_;
    mutable Blocks kept_;
    mutable std::size_t keptBytes_ = 0;
};

}  // namespace

cv::MatAllocator& recyclingAllocator() {
    static auto& allocator = *new RecyclingAllocator;  // Never destroyed, since static images may outlive it.
    return allocator;
}

}  // namespace warplight
