#pragma once

namespace warplight {

/// Runs OpenCV's parallel loops on threads that sleep while they wait. OpenMP's threads spin instead, which on a busy
/// machine makes a short loop last whole time slices. Call this before any other thread uses OpenCV.
void useSleepingThreads();

/// While it lives, the filters that this thread starts use so many threads. Those of other threads are not affected.
class ThreadLimit {
public:
    explicit ThreadLimit(int threads);
    ThreadLimit(const ThreadLimit&) = delete;
    ThreadLimit& operator=(const ThreadLimit&) = delete;
    ~ThreadLimit();

private:
    int before_;
};

}  // namespace warplight
