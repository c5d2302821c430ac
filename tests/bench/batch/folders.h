#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include <opencv2/core/mat.hpp>

namespace warplight::bench {

constexpr int kQuality = 92;

/// What a folder of inputs holds.
struct Contents {
    std::string extension;
    cv::Size smallest;  ///< Each file has a size between these two.
    cv::Size largest;
    bool deepGrey = false;  ///< 16-bit grey, and not 8-bit colour.
};

/// Writes `count` files, each another part of `photo`, which is mirrored to cover any size.
void makeInputs(const std::filesystem::path& folder, const Contents& contents, int count, const cv::Mat& photo);

/// Sorted, without hidden ones.
std::vector<std::filesystem::path> namesIn(const std::filesystem::path& folder);
double bytesIn(const std::filesystem::path& folder, const std::vector<std::filesystem::path>& names);
/// On all cores, since freeing gigabytes of pages takes seconds.
void removeFolder(const std::filesystem::path& folder);

/// Gives one name at a time to each of as many threads as there are cores. `work` does not throw.
void forEachName(const std::vector<std::filesystem::path>& names,
                 const std::function<void(const std::filesystem::path&)>& work);

}  // namespace warplight::bench
