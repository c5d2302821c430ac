#include "app/image/image.h"
#include "tests/support/suite.h"

namespace warplight::test {

class RecyclingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void onlyFreedPixelsAreUsedAgain() {
        constexpr Format kLarge{3000, 2000, 3, Sample::U16};
        cv::Mat first = allocatePixels(kLarge);
        QCOMPARE(first.step[0], 3000U * 3 * 2);
        const void* const address = first.data;
        first.row(1999).setTo(7);

        cv::Mat part = first.rowRange(5, 6);
        first.release();
        const cv::Mat second = allocatePixels(kLarge);
        QVERIFY(second.data != address);

        part.release();
        const cv::Mat third = allocatePixels(kLarge);
        QVERIFY(third.data == address);
        QCOMPARE(third.at<cv::Vec3w>(1999, 2999)[2], 7);
    }
};

WARPLIGHT_SUITE(RecyclingTest)

}  // namespace warplight::test

#include "recycling_test.moc"
