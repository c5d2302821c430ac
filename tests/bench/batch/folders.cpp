#include "tests/bench/batch/folders.h"

#include <algorithm>
#include <format>

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include "app/batch/threads.h"

namespace warplight::bench {
namespace {

namespace fs = std::filesystem;

/// How far a picture may lie from the corner. The two are coprime, so no two files are alike.
constexpr int kRoomAcross = 2003;
constexpr int kRoomDown = 1499;

cv::Mat sceneFor(const Contents& contents, const cv::Mat& photo) {
    const cv::Size size = contents.largest + cv::Size(kRoomAcross, kRoomDown);
    cv::Mat scene;
    cv::copyMakeBorder(photo, scene, 0, std::max(size.height - photo.rows, 0), 0, std::max(size.width - photo.cols, 0),
                       cv::BORDER_REFLECT);
    if (!contents.deepGrey) return scene;

    cv::cvtColor(scene, scene, cv::COLOR_BGR2GRAY);
    scene.convertTo(scene, CV_16U, 256);
    cv::Mat lowBits(scene.size(), CV_16U);
    cv::RNG(1).fill(lowBits, cv::RNG::UNIFORM, 0, 256);
    return scene + lowBits;
}

}  // namespace

void makeInputs(const fs::path& folder, const Contents& contents, int count, const cv::Mat& photo) {
    fs::create_directories(folder);
    const cv::Mat scene = sceneFor(contents, photo);
    const std::vector<int> options =
        contents.extension == ".jpg" ? std::vector<int>{cv::IMWRITE_JPEG_QUALITY, kQuality} : std::vector<int>{};
    batch::forEachOnThreads(count, batch::coreCount(), {}, [&](std::size_t index) {
        cv::RNG random((index + 1) * 0x9E3779B97F4A7C15U);
        const cv::Rect part(static_cast<int>(index * 757 % kRoomAcross), static_cast<int>(index * 569 % kRoomDown),
                            random.uniform(contents.smallest.width, contents.largest.width + 1),
                            random.uniform(contents.smallest.height, contents.largest.height + 1));
        cv::imwrite(folder / std::format("{:05}{}", index, contents.extension), scene(part), options);
    });
}

std::vector<fs::path> namesIn(const fs::path& folder) {
    std::vector<fs::path> names;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder))
        if (const fs::path name = entry.path().filename(); !name.string().starts_with('.')) names.push_back(name);
    std::ranges::sort(names);
    return names;
}

double bytesIn(const fs::path& folder, const std::vector<fs::path>& names) {
    std::size_t bytes = 0;
    for (const fs::path& name : names) bytes += fs::file_size(folder / name);
    return static_cast<double>(bytes);
}

void removeFolder(const fs::path& folder) {
    if (fs::exists(folder)) forEachName(namesIn(folder), [&](const fs::path& name) { fs::remove(folder / name); });
    fs::remove_all(folder);
}

void forEachName(const std::vector<fs::path>& names, const std::function<void(const fs::path&)>& work) {
    batch::forEachOnThreads(names.size(), batch::coreCount(), {}, [&](std::size_t index) { work(names[index]); });
}

}  // namespace warplight::bench
