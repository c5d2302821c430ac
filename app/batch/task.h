#pragma once

#include <chrono>
#include <filesystem>

#include "app/batch/budget.h"
#include "app/batch/journal.h"
#include "app/batch/plan.h"
#include "app/batch/shared_gpu.h"

namespace warplight::batch {

/// What the threads of a run share.
struct Workshop {
    const Plan& plan;
    std::size_t mostInFlight;  ///< Files, if memory allows.
    Journal journal;
    Budget memory;
    SharedGpu gpu;
    Job job;
};

/// Takes one file from its folder to the other, by one of two routes: a JPEG that stays a JPEG is decoded, filtered
/// and encoded on the device; anything else is decoded and encoded on the host. The route depends only on the file and
/// the request, never on the load, so every run and every shard makes the same bytes.
class Task {
public:
    Task(Workshop& workshop, Item& item);

    /// Fills in the item's notes, route and times. Throws what went wrong, or Cancelled.
    void run();

private:
    using Clock = std::chrono::steady_clock;

    bool wantsGpu() const;
    bool suitsNvJpeg() const;
    std::size_t largestPageBytes() const;

    /// False if the host's codecs have to take the file.
    bool tryNvJpeg();
    std::string transcode(const gpu::WellFormedJpeg& jpeg, int orientation, gpu::JpegCodec& codec);

    void useHostCodecs(bool onGpu);
    Document filter(Document document, bool onGpu);

    WriteOptions prepareToWrite();
    /// Adds the time since the last call to a stage.
    void charge(Stage stage);

    Workshop& workshop_;
    const Request& request_;
    const Job& job_;
    Item& item_;
    std::filesystem::path source_;
    std::filesystem::path target_;
    Header before_;
    Header after_;
    Clock::time_point charged_ = Clock::now();
};

}  // namespace warplight::batch
