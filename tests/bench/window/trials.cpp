#include "tests/bench/window/trials.h"

#include <QCoreApplication>
#include <QProcess>
#include <QTest>
#include <algorithm>
#include <format>
#include <fstream>
#include <iostream>

#include <cuda_runtime_api.h>
#include <unistd.h>

#include "app/compare/timing.h"
#include "app/error.h"
#include "app/files/read.h"
#include "app/filters/catalog.h"
#include "app/image/sample.h"
#include "tests/bench/window/rig.h"
#include "tests/support/steps.h"
#include "ui/window/model/conversions.h"

namespace warplight::bench {
namespace {

namespace fs = std::filesystem;
using Figures = std::vector<Figure>;

constexpr int kFiles = 6;
constexpr double kMostStall = 50;

double percentile(std::vector<double> values, double share) {
    std::ranges::sort(values);
    return values[std::lround(share * static_cast<double>(values.size() - 1))];
}

/// In MiB.
struct Memory {
    double host = 0;
    double device = 0;
};

Memory memoryAtRest(Rig& rig) {
    rig.awaitComparison();
    while (rig.session.library.readAhead().empty() && rig.session.library.files().size() > 1) rig.runFor(20);
    rig.runFor(60);
    double mapped = 0;
    double resident = 0;
    std::ifstream("/proc/self/statm") >> mapped >> resident;
    std::size_t free = 0;
    std::size_t total = 0;
    if (rig.session.preview.run().ranOn.device != nullptr) cudaMemGetInfo(&free, &total);
    return {resident * getpagesize() / (1 << 20), static_cast<double>(total - free) / (1 << 20)};
}

/// Flat memory may wobble, but by less than one image.
void addGrowth(Figures& figures, Rig& rig, const Memory& before, const std::string& over) {
    const Memory after = memoryAtRest(rig);
    const double image = static_cast<double>(rig.session.preview.run().original.format().bytes() >> 20U);
    figures.push_back({"Host memory gained over " + over + ", MiB", after.host - before.host, image});
    figures.push_back({"Device memory gained over " + over + ", MiB", after.device - before.device, image});
}

void addStall(Figures& figures, Rig& rig, const std::string& during) {
    figures.push_back({"Longest stall of the GUI thread " + during + ", ms", rig.takeLongestStall(), kMostStall});
}

void timeStart(Figures& figures, const fs::path& photo) {
    std::vector<double> times;
    for (int run = 0; run < 3; ++run) {
        QProcess child;
        times.push_back(1e3 * secondsOf([&] {
                            child.start(QCoreApplication::applicationFilePath(),
                                        {"--first-picture", ui::textOf(photo)});
                            if (!child.waitForReadyRead(60'000))
                                throw Error("the window did not start: " + child.readAllStandardError().toStdString());
                        }));
        child.waitForFinished(60'000);
    }
    figures.push_back({"Start to the first picture, median of 3, ms", percentile(times, 0.5), 1000});
}

void timeOpening(Figures& figures, Rig& rig, const fs::path& photo) {
    std::vector<double> decoding;
    std::vector<double> opening;
    for (int run = 0; run < 3; ++run) {
        ui::Worker decoder;
        decoder.follow([&](const Job&) {
            Document kept;
            return [&, seconds = secondsOf([&] { kept = readDocument(photo); })] { decoding.push_back(1e3 * seconds); };
        });
        while (decoder.busy()) rig.runFor(5);
        opening.push_back(rig.timeToResult([&] { rig.window.open(photo); }));
    }
    figures.push_back({"Decoding the JPEG, ms", percentile(decoding, 0.5)});
    figures.push_back({"Opening it, to the filtered frame, beyond that, ms",
                       percentile(opening, 0.5) - percentile(decoding, 0.5), 50});
}

void timeSlider(Figures& figures, Rig& rig, int moves) {
    const auto drag = [&](int count) {
        std::vector<double> times;
        times.reserve(count);
        rig.pressSlider();
        for (int move = 0; move < count; ++move) times.push_back(rig.timeToResult([&] { rig.moveSlider(); }));
        rig.releaseSlider();
        return times;
    };
    drag(5);
    memoryAtRest(rig);  // From the second comparison on, the last one's images are there beside the new ones.
    drag(5);
    const Memory before = memoryAtRest(rig);
    const std::vector<double> times = drag(moves);
    figures.push_back({"Slider move to finished frame, median, ms", percentile(times, 0.5)});
    figures.push_back({"Slider move to finished frame, 95th percentile, ms", percentile(times, 0.95), 8});
    addGrowth(figures, rig, before, std::format("{} moves", moves));
}

void timeFileChanges(Figures& figures, Rig& rig, const fs::path& folder, int changes) {
    rig.timeToResult([&] { rig.window.open(folder); });
    const ui::Library& library = rig.session.library;
    Qt::Key key = Qt::Key_Right;
    const auto step = [&] {
        if (library.fileIndex() == 0 || library.fileIndex() == kFiles - 1)
            key = library.fileIndex() == 0 ? Qt::Key_Right : Qt::Key_Left;
        return rig.timeToResult([&] { rig.pressKey(key); });
    };
    // Memory is read only where there is a next image, so that both readings include it.
    const auto stepToTheMiddle = [&] {
        while (library.fileIndex() != kFiles / 2) step();
    };
    stepToTheMiddle();
    const Memory before = memoryAtRest(rig);
    figures.push_back({"Step to an image that was read ahead, ms", step()});
    for (int change = 1; change < changes; ++change) step();
    stepToTheMiddle();
    addGrowth(figures, rig, before, std::format("{} file changes", changes));
}

void timeCpu(Figures& figures, Rig& rig) {
    if (rig.session.preview.run().ranOn.device != nullptr) {
        rig.timeToResult([&] { rig.session.preview.setBackend({Backend::Cpu}); });
        addStall(figures, rig, "in switching to the CPU");
    }
    rig.pressSlider();
    const double alone = rig.timeToResult([&] { rig.moveSlider(); });
    for (int move = 0; move < 20; ++move) {
        rig.moveSlider();
        rig.runFor(16);
    }
    const double afterOthers = rig.timeToResult([&] { rig.moveSlider(); });
    rig.releaseSlider();
    figures.push_back({"On the CPU: slider move to finished frame, ms", alone});
    figures.push_back({"On the CPU: the same, cancelling a run under way, ms", afterOthers});
    addStall(figures, rig, "over moves on the CPU");
    for (const Qt::Key key : {Qt::Key_3, Qt::Key_Plus, Qt::Key_Plus, Qt::Key_4, Qt::Key_1})
        rig.timeToFrame([&] { rig.pressKey(key); }, [] { return true; });
    addStall(figures, rig, "over views on the CPU");
}

void timeEachFilter(Figures& figures, Rig& rig) {
    for (const auto& [backend, name] : {std::pair(Backend::Auto, "as chosen"), {Backend::Cpu, "on the CPU"}}) {
        rig.session.preview.setBackend({backend});
        for (const Filter& filter : catalog()) {
            const auto choose = [&] { rig.session.recipe.replace({test::typicalStep(filter)}, "set the recipe"); };
            figures.push_back(
                {std::format("Choosing {} to finished frame, {}, ms", filter.id, name), rig.timeToResult(choose)});
        }
    }
}

}  // namespace

Results runTrials(const Plan& plan) {
    const QTemporaryDir scratch;
    const fs::path root = ui::pathOf(scratch.path());
    const fs::path photo = root / "photo.jpg";
    const fs::path folder = root / "folder";
    if (plan.photo.empty()) {
        writeDocument({{{sampleImage({6000, 4000})}}}, photo);
    } else {
        fs::copy_file(plan.photo, photo);
    }
    fs::create_directory(folder);
    for (int file = 0; file < kFiles; ++file) fs::create_hard_link(photo, folder / std::format("{}.jpg", file));

    Figures figures;
    if (!plan.eachFilter) timeStart(figures, photo);
    Rig rig;
    rig.window.show();
    rig.timeToResult([&] { rig.window.open(photo); });
    rig.window.activateWindow();
    if (!QTest::qWaitForWindowActive(&rig.window)) throw Error("the window did not get the keyboard");
    const ui::DisplayPath display = rig.window.canvas().displayPath();
    const QString machine = QString("%1; %2 CPU threads; OpenGL on %3; interop %4; window %5x%6; image %7")
                                .arg(QString::fromStdString(rig.session.preview.run().ranOn.description()))
                                .arg(std::thread::hardware_concurrency())
                                .arg(display.renderer, display.interop ? "active" : "not active")
                                .arg(rig.window.width())
                                .arg(rig.window.height())
                                .arg(ui::textOf(rig.session.preview.run().original.format()));

    if (plan.eachFilter) {
        timeEachFilter(figures, rig);
        return {machine, figures};
    }
    rig.takeLongestStall();
    timeOpening(figures, rig, photo);
    timeSlider(figures, rig, plan.moves);
    addStall(figures, rig, "so far");
    timeFileChanges(figures, rig, folder, plan.changes);
    addStall(figures, rig, "over file changes");
    timeCpu(figures, rig);
    return {machine, figures};
}

void showFirstPicture(const fs::path& photo) {
    Rig rig;
    const auto start = [&] {
        rig.window.open(photo);
        rig.window.show();
    };
    rig.timeToFrame(start, [&] { return !rig.window.canvas().scene().shown().empty(); });
    std::cout << "shown\n" << std::flush;
}

}  // namespace warplight::bench
