#include <algorithm>
#include <latch>
#include <vector>

#include <opencv2/core/utility.hpp>

#include "app/image/bands.h"
#include "tests/support/suite.h"

namespace warplight::test {

class ThreadPoolTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cleanup() { cv::setNumThreads(-1); }

    void startsWithEveryCore() { QCOMPARE(cv::getNumThreads(), cv::getNumberOfCPUs()); }

    void runsEachIndexOnce() {
        cv::setNumThreads(5);
        for (int count = 1; count < 200; ++count) {
            std::vector<int> visits(count);
            cv::parallel_for_({0, count}, [&](const cv::Range& range) {
                for (int index = range.start; index < range.end; ++index) ++visits[index];
            });
            QCOMPARE(std::ranges::count(visits, 1), count);
        }
    }

    void usesAsManyThreadsAsAsked() {
        cv::setNumThreads(4);
        std::latch allRunning(4);
        forEachInParallel(4, {}, [&](int) { allRunning.arrive_and_wait(); });
        QVERIFY(allRunning.try_wait());
    }
};

WARPLIGHT_SUITE(ThreadPoolTest)

}  // namespace warplight::test

#include "thread_pool_test.moc"
