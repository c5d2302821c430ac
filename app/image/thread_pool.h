#pragma once

namespace warplight {

/// Runs OpenCV's parallel loops on threads that sleep while they wait. OpenMP's threads spin instead, which on a busy
/// machine makes a short loop last whole time slices. Call this before any other thread uses OpenCV.
void useSleepingThreads();

}  // namespace warplight
