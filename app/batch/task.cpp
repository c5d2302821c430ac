#include "app/batch/task.h"

#include <QFile>
#include <algorithm>
#include <format>
#include <utility>

#include <opencv2/core/utility.hpp>

#include "app/batch/threads.h"
#include "app/engine/run.h"
#include "app/files/atomic_file.h"
#include "app/files/jpeg.h"
#include "app/image/thread_pool.h"
#include "gpu/kernels/geometry.h"
#include "gpu/runtime/error.h"

namespace warplight::batch {
namespace {

namespace fs = std::filesystem;

/// Below this, the calls into the driver take longer than a core takes for the whole file.
constexpr std::size_t kPixelsWorthTheGpu = std::size_t{1} << 18U;
/// nvJPEG's offsets have 32 bits.
constexpr std::size_t kMostNvJpegPixels = std::size_t{1} << 28U;

// Generous estimates of the memory that a file takes, as multiples of its largest page.
constexpr std::size_t kHostScratchPages = 2;
constexpr std::size_t kDevicePages = 4;
constexpr std::size_t kDevicePagesWithCodec = 10;

constexpr Levels kJpegLevels{0, 255};

QByteArray readBytes(const fs::path& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly | QIODevice::Unbuffered) ? file.readAll() : QByteArray();
}

}  // namespace

Task::Task(Workshop& workshop, Item& item)
    : workshop_(workshop),
      request_(workshop.plan.request),
      job_(workshop.job),
      item_(item),
      source_(request_.input / item.input),
      target_(request_.output / item.target) {}

void Task::run() {
    before_ = readHeader(source_);
    after_ = headerAfter(request_.recipe, before_);
    charge(Stage::Read);

    const bool onGpu = wantsGpu();
    if (onGpu && suitsNvJpeg()) {
        if (item_.avoidsNvJpeg) {
            item_.note("nvJPEG had it when an earlier run died, so it went through the host's codecs");
        } else if (tryNvJpeg()) {
            return;
        }
    }
    useHostCodecs(onGpu && !std::ranges::all_of(request_.recipe, &Step::bypassed));
}

bool Task::wantsGpu() const {
    const auto& [backend, device, gpuMemory] = request_.backend;
    if (backend != Backend::Auto) return backend == Backend::Cuda;
    return std::max(before_.pages.front().format.pixels(), after_.pages.front().format.pixels()) >= kPixelsWorthTheGpu;
}

bool Task::suitsNvJpeg() const {
    if (before_.format != FileFormat::Jpeg || formatOfName(target_) != FileFormat::Jpeg) return false;
    const Format& source = before_.pages.front().format;
    const auto [result, levels] = outputShape(request_.recipe, {source, kJpegLevels});
    return before_.pages.size() == 1 && !request_.reading.range && result.sample == Sample::U8 && !result.hasAlpha() &&
           levels == kJpegLevels && std::max(source.pixels(), result.pixels()) <= kMostNvJpegPixels;
}

std::size_t Task::largestPageBytes() const {
    std::size_t largest = 0;
    for (const PageHeader& page : before_.pages) {
        Shape shape{page.format, {0, fullScale(page.format.sample)}};
        largest = std::max(largest, shape.format.bytes());
        for (const Step& step : request_.recipe) {
            shape = outputShape(step, shape);
            largest = std::max(largest, shape.format.bytes());
        }
    }
    return largest;
}

bool Task::tryNvJpeg() {
    const Budget::Share share = workshop_.memory.take(3 * item_.stamp.bytes + after_.bytes() / 4, job_.stop);
    charge(Stage::Wait);

    // Whatever is wrong with a file, the host's decoder is the one to say so.
    QByteArray file = readBytes(source_);
    const auto jpeg = gpu::WellFormedJpeg::from(
        {reinterpret_cast<const std::uint8_t*>(file.constData()), static_cast<std::size_t>(file.size())});
    const int orientation = jpeg ? readJpegHeader(file).orientation : 1;
    file.clear();
    charge(Stage::Read);
    if (!jpeg || Orientation::fromExif(orientation).resultOf(jpeg->format()) != before_.pages.front().format)
        return false;
    gpu::JpegCodec* codec = workshop_.gpu.codec();
    if (codec == nullptr) return false;
    const WritePlan plan = planWrite(after_, target_, request_.writing);

    std::string encoded;
    try {
        workshop_.gpu.withMemory(kDevicePagesWithCodec * largestPageBytes(), item_, job_.stop,
                                 [&] { encoded = transcode(*jpeg, orientation, *codec); });
    } catch (const gpu::Error& error) {
        if (workshop_.gpu.isLost()) throw;
        workshop_.journal.leftNvJpeg(item_.input);
        item_.note(std::format("it went through the host's codecs: {}", error.what()));
        return false;
    }

    const auto [head, body] = withMetadata(encoded, after_.pages.front(), request_.writing.strip);
    const WriteOptions options = prepareToWrite();
    AtomicFile output(target_, options.overwrite);
    output.write(head);
    output.write(body);
    output.commit(options.beforeNaming);
    for (const std::string& note : plan.notes) item_.note(note);
    charge(Stage::Write);
    return true;
}

std::string Task::transcode(const gpu::WellFormedJpeg& jpeg, int orientation, gpu::JpegCodec& codec) {
    // A run has threads of its own. A stream for each file would make them all take turns in the driver.
    thread_local const gpu::Stream stream(*workshop_.gpu.backend().device);
    workshop_.journal.entersNvJpeg(item_.input);
    charge(Stage::Wait);

    auto [pixels, decoder] = codec.decode(jpeg, stream);
    if (const Orientation turn = Orientation::fromExif(orientation); turn != Orientation{}) {
        const gpu::Image upright(turn.resultOf(pixels.format()), stream);
        gpu::reorient(pixels.view(), upright.view(), turn, stream);
        pixels = upright;
    }
    item_.decoder = decoder == gpu::JpegDecoder::Hardware ? "nvjpeg-hardware" : "nvjpeg-gpu";
    item_.backend = "cuda";
    charge(Stage::Decode);

    const DeviceImage result = runOnGpu(request_.recipe, {std::move(pixels), {kJpegLevels}}, stream);
    gpu::sleepUntilDone(stream);
    charge(Stage::Filter);

    const int quality = request_.writing.quality.value_or(kDefaultQuality);
    std::string encoded = codec.encode(result.pixels.view(), {quality, subsamplesChroma(quality)});
    workshop_.journal.leftNvJpeg(item_.input);
    charge(Stage::Encode);
    return encoded;
}

void Task::useHostCodecs(bool onGpu) {
    const std::size_t bytes = before_.bytes() + after_.bytes() + kHostScratchPages * largestPageBytes();
    const Budget::Share share = workshop_.memory.take(bytes, job_.stop);
    charge(Stage::Wait);

    // With a file for each core, spreading each file over all of them only adds switches.
    const std::size_t inFlight = std::min(workshop_.mostInFlight, workshop_.memory.capacity() / bytes);
    const ThreadLimit threads(std::cmp_less(inFlight, coreCount()) ? cv::getNumThreads() : 1);

    item_.decoder = "host";
    item_.backend = {};
    Document document = readDocument(source_, request_.reading, job_);
    charge(Stage::Decode);

    document = filter(std::move(document), onGpu);
    charge(Stage::Filter);

    const WritePlan written = writeDocument(document, target_, prepareToWrite(), job_);
    for (const std::string& note : written.notes) item_.note(note);
    charge(Stage::Encode);
}

Document Task::filter(Document document, bool onGpu) {
    if (const BackendChoice backend = onGpu ? workshop_.gpu.backend() : BackendChoice{}; backend.device) {
        try {
            item_.backend = "cuda";
            workshop_.gpu.withMemory(kDevicePages * largestPageBytes(), item_, job_.stop, [&] {
                charge(Stage::Wait);
                document =
                    runRecipe(request_.recipe, document, {.device = backend.device, .mayFallBack = false}, job_).result;
            });
            return document;
        } catch (const gpu::OutOfMemory&) {
            if (!backend.mayFallBack) throw;
            item_.note("it does not fit the GPU's memory, so it was filtered on the CPU");
        }
    }
    item_.backend = "cpu";
    return runRecipe(request_.recipe, std::move(document), {}, job_).result;
}

WriteOptions Task::prepareToWrite() {
    if (std::error_code error;
        target_.parent_path() != request_.output && !fs::create_directories(target_.parent_path(), error) && error)
        throw Error(std::format("cannot write {}: {}", target_.string(), error.message()));

    WriteOptions options = request_.writing;
    options.overwrite = options.overwrite || item_.replacesOwnOutput;
    options.beforeNaming = [this](const fs::path& path, int descriptor) {
        const std::string output = fs::path(item_.target).replace_filename(path.filename());
        if (item_.replacesOwnOutput) checkMayWrite(workshop_.plan, item_, output);  // It may have been edited since.
        workshop_.journal.willWrite(output, stampOfOpenFile(descriptor), item_.input, item_.stamp);
    };
    return options;
}

void Task::charge(Stage stage) {
    const Clock::time_point now = Clock::now();
    item_.seconds[std::to_underlying(stage)] +=
        std::chrono::duration<double>(now - std::exchange(charged_, now)).count();
}

}  // namespace warplight::batch
