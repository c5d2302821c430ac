#include "app/batch/pipeline.h"

#include <QElapsedTimer>
#include <algorithm>
#include <format>
#include <mutex>

#include "app/batch/report.h"
#include "app/batch/task.h"
#include "app/batch/threads.h"
#include "app/files/atomic_file.h"
#include "app/files/limits.h"
#include "gpu/runtime/error.h"

// Each thread takes one file through every stage, so a file's bytes stay in one core's cache and never queue between
// stages. The stages overlap because there are more threads than cores: while some sleep on a CUDA stream, the others
// read, check and write. Files queue only for memory and for a codec, in order, and there are never more than threads.

namespace warplight::batch {
namespace {

/// How many files are in flight, memory permitting.
int jobsFor(const Plan& plan) {
    constexpr int kAsleepOnTheGpu = 24;
    if (plan.request.jobs) return *plan.request.jobs;
    const auto mayReachTheGpu = [&](const Item& item) {
        const bool staysJpeg =
            formatOfName(item.input) == FileFormat::Jpeg && formatOfName(item.target) == FileFormat::Jpeg;
        return item.status == Status::Pending && !item.mayBeAThumbnail() && (staysJpeg || !plan.request.recipe.empty());
    };
    const bool maySleep = plan.request.backend.backend != Backend::Cpu && !plan.quickerOnCpu &&
                          std::ranges::any_of(plan.items, mayReachTheGpu);
    return coreCount() + (maySleep ? kAsleepOnTheGpu : 0);
}

class Pipeline {
public:
    Pipeline(Plan& plan, const Observer& observer)
        : plan_(plan),
          observer_(observer),
          due_(plan.due()),
          workshop_{plan,
                    std::min<std::size_t>(due_.size(), jobsFor(plan)),
                    Journal(plan.request),
                    Budget(plan.request.memory.value_or(availableMemory() / 2)),
                    SharedGpu(plan.request.backend, plan.quickerOnCpu),
                    Job{halt_.get_token()}} {}

    Run run(const std::stop_token& stop) {
        QElapsedTimer timer;
        timer.start();
        if (!plan_.request.report.empty()) checkWritable(plan_.request.report, true);

        const std::stop_callback forward(stop, [&] { halt_.request_stop(); });
        // Asking for the GPU starts CUDA, which the first threads need not wait for.
        const auto isWorthwhile = [&](int thread) {
            return plan_.request.jobs || thread < coreCount() || !gpu::devices().usable.empty();
        };
        forEachOnThreads(
            due_.size(), static_cast<int>(workshop_.mostInFlight), halt_.get_token(),
            [&](std::size_t turn) { work(due_[turn]); }, isWorthwhile);

        run_.seconds = static_cast<double>(timer.nsecsElapsed()) * 1e-9;
        run_.notes = workshop_.gpu.notes();
        if (std::ranges::contains(plan_.items, "cuda", &Item::backend))
            run_.device = workshop_.gpu.backend().device->name;
        try {
            if (!plan_.request.report.empty()) writeReport(plan_, workshop_.journal);
        } catch (const Error& error) {
            endWith(error.what());
        }
        return run_;
    }

private:
    void work(std::size_t index) {
        Item& item = plan_.items[index];
        item.status = Status::Working;
        tell(index);
        try {
            Task(workshop_, item).run();
            item.status = Status::Done;
        } catch (const Cancelled&) {
            item.status = Status::Pending;
        } catch (const gpu::Error& error) {
            if (workshop_.gpu.isLost()) {
                item.status = Status::Pending;
                endWith(std::format("the GPU was lost ({})", error.what()));
            } else {
                item.fail(error.what());
            }
        } catch (const std::bad_alloc&) {
            item.fail("there is not enough memory; a smaller --memory lets fewer files run at once");
        } catch (const std::exception& error) {
            item.fail(error.what());
        }
        tell(index);
    }

    void tell(std::size_t index) {
        const std::scoped_lock lock(mutex_);
        if (observer_) observer_(index, plan_.items[index]);
    }

    void endWith(const std::string& fault) {
        halt_.request_stop();
        const std::scoped_lock lock(mutex_);
        if (run_.fault.empty()) run_.fault = fault;
    }

    Plan& plan_;
    const Observer& observer_;
    std::vector<std::size_t> due_;
    std::stop_source halt_;
    Workshop workshop_;
    std::mutex mutex_;
    Run run_;
};

}  // namespace

Run runPlan(Plan& plan, const std::stop_token& stop, const Observer& observer) {
    const BackendOptions& options = plan.request.backend;
    if (options.backend == Backend::Cuda || options.device) chooseBackend(options);
    if (plan.count(Status::Pending) == 0 && plan.request.report.empty()) return {};
    return Pipeline(plan, observer).run(stop);
}

}  // namespace warplight::batch
