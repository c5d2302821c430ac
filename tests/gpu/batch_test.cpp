#include <limits>

#include <opencv2/core.hpp>

#include "app/batch/journal.h"
#include "tests/support/batches.h"
#include "tests/support/images.h"
#include "tests/support/jpegs.h"
#include "tests/support/suite.h"

namespace warplight::test {

using batch::Status;

class BatchTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() { REQUIRE_GPU(); }
    void cleanup() { gpu::setMemoryLimit(std::numeric_limits<std::size_t>::max()); }

    void bothRoutesGiveTheSamePictureAndMetadata() {
        const BatchFolders folders;
        for (int orientation = 1; orientation <= 8; ++orientation)
            putFile(
                folders.in / (std::to_string(orientation) + ".jpg"),
                encodeJpeg(scene({150, 98, orientation % 3 == 0 ? 1 : 3}, orientation), {.orientation = orientation}));
        const Metadata rich{
            .xmp = "<x:xmpmeta xmlns:x='adobe:ns:meta/'/>", .description = "Lake", .resolution = Resolution{300, 300}};
        writeDocument({{{scene({97, 64, 3}), rich}}}, folders.in / "rich.jpg");

        batch::Request reference = folders.request({"median", "rotate"});
        reference.output = folders.scratch / "cpu";
        runBatch(reference);
        const batch::Plan plan = runBatch(onGpu(folders.request({"median", "rotate"})));
        QCOMPARE(plan.count(Status::Done), 9U);
        for (const batch::Item& item : plan.items) {
            QVERIFY2(item.decoder.starts_with("nvjpeg") && item.backend == "cuda", item.input.c_str());
            const Page actual = readDocument(folders.out / item.input).pages.front();
            const Page expected = readDocument(reference.output / item.input).pages.front();
            QVERIFY(actual.image.format() == expected.image.format());
            QCOMPARE_GT(cv::PSNR(actual.image.pixels, expected.image.pixels), 35);
            QCOMPARE(actual.metadata.exif, expected.metadata.exif);
            QCOMPARE(actual.metadata.xmp, expected.metadata.xmp);
            QCOMPARE(actual.metadata.description, expected.metadata.description);
            QVERIFY(actual.metadata.resolution == expected.metadata.resolution);
        }
    }

    void theHostTakesWhatNvJpegMustNot() {
        const BatchFolders folders;
        const QByteArray whole = encodeJpeg(scene({160, 120, 3}));
        putFile(folders.in / "whole.jpg", whole);
        putFile(folders.in / "cut.jpg", whole.chopped(900));
        putFile(folders.in / "cut and ended.jpg", whole.chopped(900) + "\xFF\xD9");
        putFile(folders.in / "progressive.jpg", encodeJpeg(scene({160, 120, 3}), {.progressive = true}));
        folders.add("deep.tif", scene({50, 40, 1, Sample::U16}));

        const batch::Plan plan = runBatch(onGpu(folders.request()));
        QCOMPARE(plan.count(Status::Failed), 2U);
        QCOMPARE(filesIn(folders.out).keys(), (QStringList{"deep.tif", "progressive.jpg", "whole.jpg"}));
        for (const char* name : {"progressive.jpg", "deep.tif"})
            QVERIFY(itemOf(plan, name).decoder == "host" && itemOf(plan, name).backend == "cuda");
    }

    void filesInFlightAtACrashGoThroughTheHost() {
        const BatchFolders folders;
        folders.addMany(2, "jpg", {64, 64, 3});
        batch::Journal(folders.request()).entersNvJpeg("0.jpg");
        const batch::Plan plan = runBatch(onGpu(folders.request()));
        QCOMPARE(plan.count(Status::Done), 2U);
        QVERIFY(plan.items[0].decoder == "host" && !plan.items[0].notes.empty());
        QVERIFY(plan.items[1].decoder.starts_with("nvjpeg"));
        QVERIFY(!batch::History(folders.out).suspects("0.jpg") && !batch::History(folders.out).suspects("1.jpg"));
    }

    void outputsDoNotDependOnTheLoad() {
        const BatchFolders folders;
        for (int index = 0; index < 40; ++index)
            folders.add(std::to_string(index) + ".jpg",
                        scene({40 + index * 7 % 90, 30 + index * 13 % 70, index % 4 == 0 ? 1 : 3}, index));
        batch::Request request = onGpu(folders.request());
        request.jobs = 24;
        QCOMPARE(runBatch(request).count(Status::Done), 40U);

        request.jobs = 1;
        request.output = folders.scratch / "shards";
        for (const int index : {2, 1}) {
            request.shard = {index, 2};
            runBatch(request);
        }
        QCOMPARE(filesIn(request.output), filesIn(folders.out));
    }

    void anExhaustedGpuFallsBackAndSaysSo() {
        const BatchFolders folders;
        folders.addMany(2, "jpg", {700, 600, 3});
        folders.addMany(2, "bmp", {700, 600, 3});
        batch::Request request = folders.request();
        request.backend = {.backend = Backend::Cuda, .gpuMemory = 1U << 20U};
        QCOMPARE(runBatch(request).count(Status::Failed), 4U);

        request.backend.backend = Backend::Auto;
        const batch::Plan plan = runBatch(request);
        QCOMPARE(plan.count(Status::Done), 4U);
        for (const batch::Item& item : plan.items)
            QVERIFY(item.backend == "cpu" && item.notes.back().contains("GPU's memory"));
        QCOMPARE(gpu::memoryInUse(), 0U);
    }

    void filesTakeTurnsOnASmallGpu() {
        const BatchFolders folders;
        folders.addMany(6, "bmp", {300, 200, 3});
        batch::Request request = onGpu(folders.request());
        request.jobs = 6;
        request.backend.gpuMemory = 900'000;  // One file.
        QCOMPARE(runBatch(request).count(Status::Done), 6U);
    }

private:
    static batch::Request onGpu(batch::Request request) {
        request.backend.backend = Backend::Cuda;
        return request;
    }
};

WARPLIGHT_SUITE(BatchTest)

}  // namespace warplight::test

#include "batch_test.moc"
