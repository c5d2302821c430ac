#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <opencv2/core/mat.hpp>

namespace warplight::bench {

/// The job as Warplight's arguments, and as OpenCV calls: CLAHE on luma, then an unsharp mask.
std::vector<std::string> jobArguments();
cv::Mat filterWithOpenCv(const cv::Mat& image);

/// What one would write with OpenCV: one image to each of as many threads as there are cores. Returns its seconds,
/// without any start-up. Unless `filters`, that is the time of the codecs alone.
double runPeer(const std::filesystem::path& input, const std::filesystem::path& output, bool filters);

struct Agreement {
    int strays = 0;          ///< Outputs that are missing, do not decode, or show something else than the peer's.
    double ourDecibels = 0;  ///< The PSNR against the exact result, over a sample of the files.
    double peerDecibels = 0;
};

Agreement checkOutputs(const std::filesystem::path& input, const std::filesystem::path& ours,
                       const std::filesystem::path& peers);

}  // namespace warplight::bench
