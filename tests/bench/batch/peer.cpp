#include "tests/bench/batch/peer.h"

#include <QElapsedTimer>
#include <atomic>

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "app/batch/threads.h"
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

cv::Mat equalize(const cv::Mat& image) {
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
    return even;
}

cv::Mat filter(const cv::Mat& image) {
    cv::Mat even = equalize(image);
    cv::Mat blurred;
    cv::GaussianBlur(even, blurred, {}, 2);
    cv::addWeighted(even, 2, blurred, -1, 0, even);
    return even;
}

std::vector<fs::path> sampleOf(const std::vector<fs::path>& names, std::size_t most) {
    const std::size_t count = std::min(most, names.size());
    std::vector<fs::path> sample(count);
    for (std::size_t index = 0; index < count; ++index) sample[index] = names[index * names.size() / count];
    return sample;
}

/// Against the peer's output or, without one, against its source. A reduced JPEG still has all its codes read.
bool showsItsSource(const fs::path& output, const fs::path& source, const fs::path& peers) {
    constexpr double kSamePicture = 40;  // In decibels.
    constexpr double kRoughlyTheSame = 27;
    const int flags = output.extension() == ".jpg" ? cv::IMREAD_REDUCED_COLOR_8 : cv::IMREAD_UNCHANGED;
    const cv::Mat actual = decode(output, flags);
    // At 16 bits OpenCV's CLAHE has other bins than ours, so its 8-bit one is the judge.
    if (actual.depth() == CV_16U)
        return decibels(decode(output, cv::IMREAD_GRAYSCALE), filter(decode(source, cv::IMREAD_GRAYSCALE))) >=
               kSamePicture;
    if (fs::exists(peers)) return decibels(actual, decode(peers, flags)) >= kSamePicture;
    return decibels(actual, equalize(decode(source, flags))) >= kRoughlyTheSame;
}

}  // namespace

std::vector<std::string> jobArguments() { return {"-f", "clahe:clip=2,tiles=8", "-f", "unsharp:sigma=2,amount=1"}; }

double runPeer(const fs::path& input, const fs::path& output, std::size_t most) {
    const std::vector<fs::path> names = sampleOf(namesIn(input), most);
    fs::create_directories(output);
    QElapsedTimer timer;
    timer.start();
    forEachName(names, [&](const fs::path& name) {
        const cv::Mat image = cv::imread(input / name, cv::IMREAD_UNCHANGED);
        const std::vector<int> options =
            name.extension() == ".jpg" ? std::vector<int>{cv::IMWRITE_JPEG_QUALITY, kQuality} : std::vector<int>{};
        cv::imwrite(output / name, filter(image), options);
    });
    return static_cast<double>(names.size()) / (static_cast<double>(timer.nsecsElapsed()) * 1e-9);
}

Agreement checkOutputs(const fs::path& input, const fs::path& ours, const fs::path& peers) {
    std::atomic<int> strays = 0;
    forEachName(namesIn(input), [&](const fs::path& name) {
        if (!showsItsSource(ours / name, input / name, peers / name)) ++strays;
    });

    const std::vector<fs::path> shared = namesIn(peers);
    const std::vector<fs::path> sample = sampleOf(shared, batch::coreCount());
    std::atomic<double> ourSum = 0;
    std::atomic<double> peerSum = 0;
    forEachName(sample, [&](const fs::path& name) {
        const cv::Mat exact = filter(decode(input / name));
        ourSum += decibels(decode(ours / name), exact);
        peerSum += decibels(decode(peers / name), exact);
    });
    const auto count = static_cast<double>(sample.size());
    return {strays, bytesIn(ours, shared) / bytesIn(peers, shared), ourSum / count, peerSum / count};
}

}  // namespace warplight::bench
