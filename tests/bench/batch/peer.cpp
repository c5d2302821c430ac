#include "tests/bench/batch/peer.h"

#include <QElapsedTimer>
#include <atomic>

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "tests/bench/batch/folders.h"
#include "tests/support/program.h"

namespace warplight::bench {
namespace {

namespace fs = std::filesystem;

/// Unlike imread, this refuses a truncated JPEG.
cv::Mat decode(const fs::path& path, int flags = cv::IMREAD_UNCHANGED) {
    QByteArray bytes = test::contentsOf(path);
    if (bytes.isEmpty()) return {};
    return cv::imdecode(cv::Mat(1, static_cast<int>(bytes.size()), CV_8U, bytes.data()), flags);
}

double decibels(const cv::Mat& actual, const cv::Mat& expected) {
    if (actual.empty() || actual.size != expected.size || actual.type() != expected.type()) return 0;
    return std::min(cv::PSNR(actual, expected, actual.depth() == CV_8U ? 255 : 65535), 99.);
}

}  // namespace

std::vector<std::string> jobArguments() { return {"-f", "clahe:clip=2,tiles=8", "-f", "unsharp:sigma=2,amount=1"}; }

cv::Mat filterWithOpenCv(const cv::Mat& image) {
    thread_local const cv::Ptr<cv::CLAHE> clahe = cv::createCLAHE(2, {8, 8});
    cv::Mat even;
    if (image.channels() == 1) {
        clahe->apply(image, even);
    } else {
        cv::Mat luma;
        cv::cvtColor(image, even, cv::COLOR_BGR2YCrCb);
        cv::extractChannel(even, luma, 0);
        clahe->apply(luma, luma);
        cv::insertChannel(luma, even, 0);
        cv::cvtColor(even, even, cv::COLOR_YCrCb2BGR);
    }
    cv::Mat blurred;
    cv::GaussianBlur(even, blurred, {}, 2);
    cv::addWeighted(even, 2, blurred, -1, 0, even);
    return even;
}

double runPeer(const fs::path& input, const fs::path& output, bool filters) {
    QElapsedTimer timer;
    timer.start();
    fs::create_directories(output);
    forEachName(namesIn(input), [&](const fs::path& name) {
        const cv::Mat image = cv::imread(input / name, cv::IMREAD_UNCHANGED);
        const std::vector<int> options =
            name.extension() == ".jpg" ? std::vector<int>{cv::IMWRITE_JPEG_QUALITY, kQuality} : std::vector<int>{};
        cv::imwrite(output / name, filters ? filterWithOpenCv(image) : image, options);
    });
    return static_cast<double>(timer.nsecsElapsed()) * 1e-9;
}

Agreement checkOutputs(const fs::path& input, const fs::path& ours, const fs::path& peers) {
    constexpr double kSamePicture = 40;  // In decibels. Two of the inputs are some 10 apart.
    constexpr std::size_t kSampled = 16;
    const std::vector<fs::path> names = namesIn(input);

    // A reduced JPEG still has all its codes read.
    std::atomic<int> strays = 0;
    forEachName(names, [&](const fs::path& name) {
        const int flags = name.extension() == ".jpg" ? cv::IMREAD_REDUCED_COLOR_8 : cv::IMREAD_UNCHANGED;
        if (decibels(decode(ours / name, flags), decode(peers / name, flags)) < kSamePicture) ++strays;
    });

    std::vector<fs::path> sample;
    for (std::size_t index = 0; index < kSampled; ++index) sample.push_back(names[index * names.size() / kSampled]);
    std::atomic<double> ourSum = 0;
    std::atomic<double> peerSum = 0;
    forEachName(sample, [&](const fs::path& name) {
        const cv::Mat exact = filterWithOpenCv(decode(input / name));
        ourSum += decibels(decode(ours / name), exact);
        peerSum += decibels(decode(peers / name), exact);
    });
    return {strays, ourSum / kSampled, peerSum / kSampled};
}

}  // namespace warplight::bench
