#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace warplight::bench {

/// The job as Warplight's arguments: CLAHE on luma, then an unsharp mask.
std::vector<std::string> jobArguments();

/// What one would write with OpenCV: one image to each of as many threads as there are cores. Takes at most `most` of
/// the files, evenly spread, and returns files a second without any start-up.
double runPeer(const std::filesystem::path& input, const std::filesystem::path& output, std::size_t most);

struct Agreement {
    int strays = 0;           ///< Outputs that are missing, do not decode, or show something else than they should.
    double relativeSize = 0;  ///< Of our files that the peer has made too.
    double ourDecibels = 0;   ///< The PSNR against the exact result, over a sample of those.
    double peerDecibels = 0;
};

Agreement checkOutputs(const std::filesystem::path& input, const std::filesystem::path& ours,
                       const std::filesystem::path& peers);

}  // namespace warplight::bench
