#pragma once

#include <opencv2/core/mat.hpp>

namespace warplight {

/// Keeps the pixels of large images that have been freed, for the next ones of that size. Memory fresh from the system
/// takes longer to touch than most filters take. What it keeps never adds to the peak of the images' memory.
cv::MatAllocator& recyclingAllocator();

}  // namespace warplight
