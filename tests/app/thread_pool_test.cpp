#include "app/image/thread_pool.h"

#include <QThread>
#include <algorithm>
#include <future>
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

    /// A study and the window's own comparison can overlap, and each has its limit.
    void aLimitHoldsOnlyItsOwnThread() {
        cv::setNumThreads(4);
        {
            const ThreadLimit alone(1);
            QCOMPARE(cv::getNumThreads(), 1);
            QCOMPARE(std::async(std::launch::async, cv::getNumThreads).get(), 4);
            std::vector<std::thread::id> workers(50);
            cv::parallel_for_({0, 50}, [&](const cv::Range& range) {
                QThread::usleep(100);
                std::fill(workers.begin() + range.start, workers.begin() + range.end, std::this_thread::get_id());
            });
            QCOMPARE(std::ranges::count(workers, std::this_thread::get_id()), 50);
        }
        QCOMPARE(cv::getNumThreads(), 4);
    }
};

WARPLIGHT_SUITE(ThreadPoolTest)

}  // namespace warplight::test

#include "thread_pool_test.moc"
