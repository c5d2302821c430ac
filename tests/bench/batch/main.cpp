#include <QCommandLineParser>
#include <QCoreApplication>
#include <QElapsedTimer>
#include <QProcess>
#include <QTemporaryDir>
#include <format>
#include <fstream>
#include <iostream>
#include <map>

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "app/batch/threads.h"
#include "app/error.h"
#include "app/image/sample.h"
#include "tests/bench/batch/folders.h"
#include "tests/bench/batch/peer.h"
#include "tests/support/program.h"

// Times `warplight batch`, start-up included, beside an OpenCV program, on folders that it makes in memory.

namespace warplight::bench {
namespace {

namespace fs = std::filesystem;
using Arguments = std::vector<std::string>;

const Contents kPhotographs{".jpg", {4000, 3000}, {4000, 3000}};

struct Measured {
    double seconds = 0;
    std::size_t peakMebibytes = 0;
    std::string summary;
};

std::size_t peakMebibytesOf(const QProcess& process) {
    std::ifstream status(std::format("/proc/{}/status", process.processId()));
    std::size_t kibibytes = 0;
    for (std::string word; status >> word;)
        if (word == "VmHWM:") status >> kibibytes;
    return kibibytes >> 10U;
}

class Bench {
public:
    Bench(const QCommandLineParser& options, cv::Mat photo)
        : folder_(options.value("folder") + "/warplight-XXXXXX"),
          photo_(std::move(photo)),
          share_(options.value("share").toDouble()),
          mostForPeer_(options.value("peer").toInt()) {
        if (!folder_.isValid()) throw Error(folder_.errorString().toStdString());
    }

    /// Returns whether every output was right.
    bool finish() const {
        for (const char* name : {"in", "ours", "peer"}) removeFolder(at(name));
        return strays_ == 0;
    }

    void photographs() {
        makeInputs(at("in"), kPhotographs, scaled(2000), photo_);
        const Measured all = race("12-megapixel JPEGs", {}, scaled(mostForPeer_));
        const Measured tenth = runOurs({"--include", "*0.jpg"});
        std::println(std::cout, "Peak memory: {} MiB, and {} MiB for a tenth of the files", all.peakMebibytes,
                     tenth.peakMebibytes);
    }

    void photographsOnCpu() {
        makeInputs(at("in"), kPhotographs, scaled(128), photo_);
        race("12-megapixel JPEGs, --backend cpu", {"--backend", "cpu"}, scaled(128));
    }

    void other(std::string_view title, const Contents& contents, int count) {
        makeInputs(at("in"), contents, scaled(count), photo_);
        const double seconds = race(title, {}, scaled(count)).seconds;
        const double alone = runOurs({}, {}).seconds;
        std::println(std::cout, "Codecs alone, with no steps: {:.2f} s; the steps add {:.0f}%", alone,
                     100 * (seconds / alone - 1));
    }

    void giants() {
        const cv::Size size(16384, 12288);
        const int count = scaled(8);
        makeInputs(at("in"), {".jpg", size, size}, 1, photo_);
        for (int copy = 1; copy < count; ++copy)
            fs::create_hard_link(at("in") / "00000.jpg", at("in") / std::format("copy-{}.jpg", copy));
        const Measured ours = runOurs({"--memory", "4096"});
        std::print(std::cout, "\n{} JPEGs of 200 megapixels, --memory 4096: {:.2f} s, peak {} MiB\n{}", count,
                   ours.seconds, ours.peakMebibytes, ours.summary);
    }

private:
    fs::path at(const char* name) const { return folder_.filePath(name).toStdString(); }
    int scaled(int count) const { return std::max(cvRound(count * share_), 1); }

    Measured runOurs(const Arguments& options, const Arguments& steps = jobArguments()) const {
        removeFolder(at("ours"));
        Arguments arguments = {"batch", at("in"), at("ours"), "--quality", std::to_string(kQuality)};
        arguments.insert(arguments.end(), steps.begin(), steps.end());
        arguments.insert(arguments.end(), options.begin(), options.end());

        Measured measured;
        QProcess process;
        QElapsedTimer timer;
        timer.start();
        test::startWarplight(process, arguments);
        while (process.state() != QProcess::NotRunning && !process.waitForFinished(10))
            measured.peakMebibytes = std::max(measured.peakMebibytes, peakMebibytesOf(process));
        measured.seconds = static_cast<double>(timer.nsecsElapsed()) * 1e-9;
        measured.summary = process.readAllStandardOutput().toStdString();
        if (process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0 || measured.summary.empty())
            throw Error("warplight failed: " + process.readAllStandardError().toStdString());
        return measured;
    }

    Measured race(std::string_view title, const Arguments& options, std::size_t mostForPeer) {
        const std::vector<fs::path> names = namesIn(at("in"));
        const auto count = static_cast<double>(names.size());
        std::println(std::cout, "\n{} {} ({:.0f} kB each)", count, title, bytesIn(at("in"), names) / count / 1e3);
        const double peerRate = runPeer(at("in"), at("peer"), mostForPeer);
        std::println(std::cout, "  OpenCV   {:9.1f} files/s, on {} of them", peerRate, namesIn(at("peer")).size());
        Measured ours = runOurs(options);
        const double rate = count / ours.seconds;
        std::print(std::cout, "  Warplight{:9.1f} files/s, in {:.2f} s\n{}", rate, ours.seconds, ours.summary);

        const auto [strays, size, ourDecibels, peerDecibels] = checkOutputs(at("in"), at("ours"), at("peer"));
        std::println(std::cout, "{:.2f}x OpenCV, {:.1f}% of its size, {:.2f} dB against its {:.2f}, {} outputs wrong",
                     rate / peerRate, 100 * size, ourDecibels, peerDecibels, strays);
        strays_ += strays;
        return ours;
    }

    QTemporaryDir folder_;
    cv::Mat photo_;
    double share_;
    int mostForPeer_;
    int strays_ = 0;
};

const std::map<QString, void (*)(Bench&)>& cases() {
    static const std::map<QString, void (*)(Bench&)> all = {
        {"jpeg", [](Bench& bench) { bench.photographs(); }},
        {"cpu", [](Bench& bench) { bench.photographsOnCpu(); }},
        {"tiff",
         [](Bench& bench) {
             bench.other("16-bit grey TIFFs, 2048x2048", {".tif", {2048, 2048}, {2048, 2048}, true}, 200);
         }},
        {"png", [](Bench& bench) { bench.other("PNGs, 2048x1536", {".png", {2048, 1536}, {2048, 1536}}, 200); }},
        {"thumbnails",
         [](Bench& bench) { bench.other("JPEGs of 64 to 320 pixels a side", {".jpg", {64, 64}, {320, 320}}, 20000); }},
        {"giants", [](Bench& bench) { bench.giants(); }},
    };
    return all;
}

cv::Mat loadPhoto(const QString& path) {
    cv::Mat photo;
    if (path.isEmpty()) {
        cv::cvtColor(sampleImage().pixels, photo, cv::COLOR_RGB2BGR);
    } else {
        photo = cv::imread(path.toStdString());
    }
    if (photo.empty()) throw Error("cannot read " + path.toStdString());
    return photo;
}

int run(const QCoreApplication& application) {
    QStringList everyCase;
    for (const auto& [name, action] : cases()) everyCase << name;
    QCommandLineParser parser;
    parser.addHelpOption();
    parser.addPositionalArgument("CASE...", "Any of " + everyCase.join(", ") + "; all by default");
    parser.addOptions({{"photo", "The picture that the inputs are cut from; the built-in sample by default", "FILE"},
                       {"folder", "Memory-backed storage, with 20 GB free", "FOLDER", "/dev/shm"},
                       {"share", "Of the usual number of files", "FRACTION", "1"},
                       {"peer", "How many of the 2,000 JPEGs OpenCV is timed on", "COUNT", "480"},
                       {"inputs", "Only write 12-megapixel JPEGs into the folder, for other tools", "COUNT"}});
    parser.process(application);
    const cv::Mat photo = loadPhoto(parser.value("photo"));
    cv::setNumThreads(1);
    if (parser.isSet("inputs")) {
        makeInputs(parser.value("folder").toStdString(), kPhotographs, parser.value("inputs").toInt(), photo);
        return 0;
    }

    std::cout << std::unitbuf << std::format("OpenCV {}, {} cores\n", CV_VERSION, batch::coreCount());
    bool passed = true;
    for (const QString& name : parser.positionalArguments().isEmpty() ? everyCase : parser.positionalArguments()) {
        if (!cases().contains(name)) throw Error("there is no case " + name.toStdString());
        Bench bench(parser, photo);
        cases().at(name)(bench);
        passed = bench.finish() && passed;
    }
    return passed ? 0 : 1;
}

}  // namespace
}  // namespace warplight::bench

int main(int argc, char** argv) try {
    return warplight::bench::run(QCoreApplication(argc, argv));
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
