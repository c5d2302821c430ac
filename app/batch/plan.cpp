#include "app/batch/plan.h"

#include <algorithm>
#include <format>

#include "app/batch/journal.h"
#include "app/batch/listing.h"
#include "app/batch/naming.h"
#include "app/batch/report.h"
#include "app/batch/threads.h"
#include "app/files/atomic_file.h"

namespace warplight::batch {
namespace {

namespace fs = std::filesystem;

fs::path canonicalName(const fs::path& path) {
    std::error_code error;
    const fs::path real = fs::weakly_canonical(fs::absolute(path), error);
    if (error) throw Error(std::format("cannot open {}: {}", path.string(), error.message()));
    return real.has_filename() ? real : real.parent_path();
}

void resolveFolders(Request& request) {
    if (request.input.empty()) throw UsageError("name the folder to read");
    if (request.output.empty()) throw UsageError("name the folder to write");
    const fs::path input = canonicalName(request.input);
    const fs::path output = canonicalName(request.output);
    if (!fs::exists(input)) throw Error(std::format("cannot read {}: there is no such folder", request.input.string()));
    if (!fs::is_directory(input))
        throw UsageError(request.input.string() + " is not a folder; `warplight apply` takes one file");
    if (fs::exists(output) && !fs::is_directory(output)) throw UsageError(request.output.string() + " is not a folder");
    request.input = input;
    request.output = output;
    if (!request.report.empty()) request.report = canonicalName(request.report);
}

/// Looks into the files, and gives each image the target that it would have if it were alone.
class Inspector {
public:
    Inspector(const Request& request, Foresight foresight)
        : request_(request),
          foresight_(foresight),
          name_(request.name),
          extension_(request.format.empty() ? "" : parseExtension(request.format)) {}

    /// Returns the header of a result that is written as several files.
    Header inspect(Item& item) const {
        const fs::path source = request_.input / item.input;
        const std::optional<FileFormat> format = identify(item, source);
        if (!format) return {};

        const bool keepsFormat =
            extension_.empty() ? traitsOf(*format).writable : formatOfName("a" + extension_) == format;
        const bool foresees = foresight_ == Foresight::Losses && request_.shard.holds(item.input);
        item.target = targetFor(item.input, *format, Sample::U8);
        if (!foresees && (keepsFormat || *format == FileFormat::Jpeg)) return {};  // One file in, one file out.

        try {
            Header result = headerAfter(request_.recipe, readHeader(source));
            item.target = targetFor(item.input, *format, result.pages.front().format.sample);
            WritePlan written = planWrite(result, item.target, request_.writing);
            if (foresees) item.notes = std::move(written.notes);
            return written.paths.size() > 1 ? result : Header{};
        } catch (const std::exception& error) {
            item.cause = error.what();  // It fails once it has its name, so that foresight changes no names.
            return {};
        }
    }

private:
    /// What is named like an image and is none has failed; anything else is skipped.
    static std::optional<FileFormat> identify(Item& item, const fs::path& source) {
        item.stamp = stampOf(source).value_or(Stamp{});
        if (const std::optional<FileFormat> format = detectFormat(source)) return format;
        const bool hidden = source.filename().string().starts_with('.');  // Such as the ._a.jpg that macOS leaves.
        if (hidden || !formatOfName(source)) {
            item.skip(kNoImage);
            return {};
        }
        try {
            return readHeader(source).format;  // Which knows the cause.
        } catch (const std::exception& error) {
            item.fail(error.what());
            return {};
        }
    }

    std::string targetFor(const fs::path& input, FileFormat source, Sample result) const {
        std::string extension = extension_;
        if (extension.empty()) {
            const FileFormat format = defaultOutputFormat(source, result);
            extension = formatOfName(input) == format ? input.extension() : traitsOf(format).extensions.front();
        }
        return input.parent_path() / (name_.nameFor(request_.input / input) + extension);
    }

    const Request& request_;
    Foresight foresight_;
    NameTemplate name_;
    std::string extension_;
};

/// Where outputs may lie among the inputs.
void skipEarlierOutputs(Plan& plan) {
    if (!isWithin(plan.request.input, plan.request.output)) return;
    const fs::path prefix = plan.request.input.lexically_relative(plan.request.output);
    for (Item& item : plan.items) {
        const Origin* origin = plan.history->originOf((prefix / item.input).lexically_normal());
        if (origin == nullptr || origin->input == item.input) continue;
        const Stamp source = stampOf(plan.request.input / origin->input).value_or(Stamp{});
        if (origin->folder == plan.request.input || origin->inputStamp.resembles(source)) item.skip(kEarlierOutput);
    }
}

bool isOwnInput(const Plan& plan, const Item& item, const std::string& output) {
    return plan.request.output / output == plan.request.input / item.input;
}

/// Of this input in any version, or of the same file in a folder that has moved since.
bool isMadeOf(const Origin& origin, const Plan& plan, const Item& item) {
    return origin.input == item.input &&
           (origin.folder == plan.request.input || origin.inputStamp.resembles(item.stamp));
}

void compareWithEarlierRuns(const Plan& plan, const std::string& fingerprint, Item& item) try {
    const bool done = std::ranges::all_of(item.outputs, [&](const std::string& output) {
        const Origin* origin = plan.history->originOf(output);
        if (!origin || origin->input != item.input || origin->fingerprint != fingerprint) return false;
        return isOwnInput(plan, item, output) ? origin->folder == plan.request.input : origin->inputStamp == item.stamp;
    });
    if (done) {
        item.status = Status::DoneEarlier;
        return;
    }
    for (const std::string& output : item.outputs) {
        checkMayWrite(plan, item, output);
        const Origin* origin = plan.history->originOf(output);
        item.replacesOwnOutput = item.replacesOwnOutput || origin != nullptr;
        if (isOwnInput(plan, item, output)) {
            item.note("it replaces the original");
        } else if (origin != nullptr ? !isMadeOf(*origin, plan, item)
                                     : stampOf(plan.request.output / output).has_value()) {
            item.note("it replaces a file that was not made of it");
        }
    }
    item.avoidsNvJpeg = plan.history->suspects(item.input);
} catch (const Error& error) {
    item.fail(error.what());
}

/// Judged by all files, whether done or of another shard, so that every run of a command chooses alike.
bool isQuickerOnCpu(const Plan& plan) {
    constexpr double kSecondsToStartTheGpu = 1;
    constexpr double kJpegNanosecondsPerSample = 4;  // Which nvJPEG would take over.
    if (!plan.request.backend.leavesTheChoice()) return false;
    double seconds = 0;
    for (const Item& item : plan.items) {
        if (item.status != Status::Pending || item.mayBeAThumbnail()) continue;
        try {
            const Header header = readHeader(plan.request.input / item.input);
            const bool staysJpeg = header.format == FileFormat::Jpeg && formatOfName(item.target) == FileFormat::Jpeg;
            seconds += secondsOnCpu(plan.request.recipe, header, staysJpeg ? kJpegNanosecondsPerSample : 0);
        } catch (const Error&) {
            continue;  // Its turn will say so.
        }
        if (seconds > kSecondsToStartTheGpu) return false;
    }
    return true;
}

}  // namespace

std::size_t Plan::count(Status status) const { return std::ranges::count(items, status, &Item::status); }

std::vector<std::size_t> Plan::due() const {
    std::vector<std::size_t> indices;
    for (std::size_t index = 0; index < items.size(); ++index)
        if (items[index].status == Status::Pending && !items[index].postponed) indices.push_back(index);
    return indices;
}

Plan makePlan(Request request, Foresight foresight, const std::stop_token& stop) {
    Plan plan{std::move(request)};
    const Inspector inspector(plan.request, foresight);
    resolveFolders(plan.request);

    // In this order, whatever another shard has written by now is in its journal.
    plan.items = listInputs(plan.request, stop);
    plan.history = std::make_shared<History>(plan.request.output);
    checkReport(plan);
    skipEarlierOutputs(plan);

    // Every shard names every file, so that all of them settle a shared name alike.
    std::vector<Header> stacks(plan.items.size());
    forEachOnThreads(plan.items.size(), coreCount(), stop, [&](std::size_t index) {
        if (plan.items[index].status == Status::Pending) stacks[index] = inspector.inspect(plan.items[index]);
    });
    Job{stop}.throwIfStopped();
    makeOutputsDistinct(plan.items, stacks, plan.request, *plan.history);
    plan.quickerOnCpu = isQuickerOnCpu(plan);
    std::erase_if(plan.items, [&](const Item& item) { return !plan.request.shard.holds(item.input); });

    const std::string settings = fingerprint(plan.request);
    forEachOnThreads(plan.items.size(), coreCount(), stop, [&](std::size_t index) {
        Item& item = plan.items[index];
        if (item.status == Status::Pending && !item.cause.empty()) item.status = Status::Failed;
        if (item.status == Status::Pending) compareWithEarlierRuns(plan, settings, item);
    });
    Job{stop}.throwIfStopped();
    return plan;
}

void checkMayWrite(const Plan& plan, const Item& item, const std::string& output) {
    const fs::path path = plan.request.output / output;
    if (!stampOf(path)) return;
    if (fs::is_symlink(path) && !isOwnInput(plan, item, output))
        throw Error(path.string() + " is a link, and what it leads to would be replaced; remove it");
    if (plan.request.writing.overwrite) return;
    if (isOwnInput(plan, item, output))
        throw Error(path.string() + " is the original; choose another folder or a --name, or --overwrite replaces it");
    const Origin* origin = plan.history->originOf(output);
    if (!origin) throw FileExists(path);
    if (!isMadeOf(*origin, plan, item))
        throw Error(std::format("{} was made from {}; --overwrite replaces it", path.string(),
                                (fs::path(origin->folder) / origin->input).string()));
}

}  // namespace warplight::batch
