#include <atomic>
#include <thread>

#include "app/batch/budget.h"
#include "app/batch/journal.h"
#include "app/batch/threads.h"
#include "app/engine/run.h"
#include "tests/support/batches.h"
#include "tests/support/images.h"
#include "tests/support/suite.h"

namespace warplight::test {

namespace fs = std::filesystem;
using batch::Status;

class BatchRunTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachOutputIsItsOwnInputFiltered() {
        const BatchFolders folders;
        folders.addMany(30, "png");
        folders.addMany(10, "tif", {40, 30, 1, Sample::U16});
        batch::Request request = folders.request({"rotate", "median"});
        request.jobs = 8;
        request.memory = 30'000;  // Two or three files.
        const auto originals = filesIn(folders.in);

        const batch::Plan plan = runBatch(request);
        QCOMPARE(plan.count(Status::Done), 40U);
        for (const batch::Item& item : plan.items) {
            const Image expected = runOnCpu(request.recipe, readDocument(folders.in / item.input).pages[0].image);
            COMPARE_IMAGES(readDocument(folders.out / item.input).pages[0].image, expected, kExact, item.input);
        }
        QCOMPARE(filesIn(folders.in), originals);
    }

    void aBadFileHarmsNoOther() {
        const BatchFolders folders;
        folders.addMany(9, "jpg", {64, 64, 3});
        const QByteArray whole = contentsOf(folders.in / "4.jpg");
        putFile(folders.in / "4.jpg", whole.first(whole.size() / 2));
        batch::Request request = folders.request();
        request.jobs = 4;
        const batch::Plan plan = runBatch(request);
        QCOMPARE(plan.count(Status::Done), 8U);
        QCOMPARE(itemOf(plan, "4.jpg").status, Status::Failed);
        QVERIFY(!fs::exists(folders.out / "4.jpg"));

        putFile(folders.in / "4.jpg", whole);
        QCOMPARE(runBatch(request).count(Status::Done), 1U);
    }

    void redoesWhatAnotherRecipeOrInputMade() {
        const BatchFolders folders;
        folders.addMany(3, "bmp");
        batch::Request request = folders.request();
        QCOMPARE(runBatch(request).count(Status::Done), 3U);
        QCOMPARE(runBatch(request).count(Status::DoneEarlier), 3U);

        request = folders.request({"median"});
        QCOMPARE(runBatch(request).count(Status::Done), 3U);
        request.writing.strip = Strip::All;
        QCOMPARE(runBatch(request).count(Status::Done), 3U);

        // Other pixels, with the size and the time of the old ones.
        QTest::qSleep(20);
        const auto time = fs::last_write_time(folders.in / "1.bmp");
        fs::last_write_time(folders.add("1.bmp"), time);
        fs::remove(folders.out / "2.bmp");
        const batch::Plan plan = runBatch(request);
        QCOMPARE(plan.count(Status::Done), 2U);
        QCOMPARE(itemOf(plan, "0.bmp").status, Status::DoneEarlier);
    }

    void replacesOnlyWhatItWrote() {
        const BatchFolders folders;
        folders.addMany(4, "png");
        fs::create_directory(folders.out);
        putFile(folders.out / "0.png", "there before");
        QCOMPARE(runBatch(folders.request()).count(Status::Failed), 1U);

        putFile(folders.out / "1.png", "edited between runs");
        batch::Request request = folders.request({"median"});
        batch::Plan plan = makePlan(request, batch::Foresight::Names);
        putFile(folders.out / "2.png", "edited during the run");
        runPlan(plan);
        QCOMPARE(plan.count(Status::Failed), 3U);
        QCOMPARE(filesIn(folders.out).values().first(3),
                 (QByteArrayList{"there before", "edited between runs", "edited during the run"}));

        request.writing.overwrite = true;
        QCOMPARE(runBatch(request).count(Status::Done), 3U);
    }

    void keepsWhatItMadeOfAnotherFolder() {
        const BatchFolders first;
        const BatchFolders second;
        first.add("IMG_1.png");
        second.add("IMG_1.png", noise({9, 9}));
        batch::Request request = first.request();
        runBatch(request);
        request.input = second.in;
        QVERIFY(runBatch(request).items.front().cause.contains("was made from " + first.in.string()));

        request.input = first.scratch / "moved";
        fs::rename(first.in, request.input);
        QCOMPARE(runBatch(request).count(Status::DoneEarlier), 1U);
    }

    void writesBesideTheOriginals() {
        const BatchFolders folders;
        folders.addMany(2, "png");
        const auto originals = filesIn(folders.in);
        batch::Request request = folders.request();
        request.output = folders.in;
        QCOMPARE(runBatch(request).count(Status::Failed), 2U);
        QCOMPARE(filesIn(folders.in), originals);

        request.name = "{stem}-turned";
        QCOMPARE(runBatch(request).count(Status::Done), 2U);
        QCOMPARE(runBatch(request).count(Status::Done), 0U);
        QCOMPARE(filesIn(folders.in).keys(), (QStringList{"0-turned.png", "0.png", "1-turned.png", "1.png"}));
    }

    void filtersInPlaceOnlyOnce() {
        const BatchFolders folders;
        folders.add("a.png");
        folders.add("a.bmp");
        batch::Request request = folders.request();
        request.output = folders.in;
        request.format = "png";
        request.writing.overwrite = true;
        QCOMPARE(runBatch(request).count(Status::Done), 2U);
        const auto once = filesIn(folders.in);
        QCOMPARE(once.keys(), (QStringList{"a-bmp.png", "a.bmp", "a.png"}));
        QCOMPARE(runBatch(request).count(Status::DoneEarlier), 2U);
        QCOMPARE(filesIn(folders.in), once);
    }

    void stopsAndResumes() {
        const BatchFolders folders;
        folders.addMany(40, "png");
        batch::Request request = folders.request();
        request.jobs = 4;
        batch::Plan plan = makePlan(request, batch::Foresight::Names);
        std::stop_source stop;
        runPlan(plan, stop.get_token(), [&](std::size_t, const batch::Item& item) {
            if (item.status == Status::Done) stop.request_stop();
        });
        const std::size_t done = plan.count(Status::Done);
        QVERIFY(done >= 1 && done <= 4);
        QCOMPARE(plan.count(Status::Pending), 40 - done);
        QCOMPARE(runBatch(request).count(Status::Done), 40 - done);
    }

    void aJournalCutAnywhereIsStillRead() {
        const BatchFolders folders;
        folders.add("tab\tand\nbreak 100%.png");
        QCOMPARE(runBatch(folders.request()).count(Status::Done), 1U);
        const fs::path journal = folders.out / ".warplight/1-of-1.journal";
        const QByteArray whole = contentsOf(journal);
        for (qsizetype size = 0; size <= whole.size(); ++size) {
            const auto done = [&](const QByteArray& contents) {
                putFile(journal, contents);
                return batch::History(folders.out).originOf("tab\tand\nbreak 100%.png") != nullptr;
            };
            QCOMPARE(done(whole.first(size)), size == whole.size());
            QVERIFY(done(whole.first(size) + whole));
        }
    }

    void readsJournalsOfVersionOneAndNamesLaterOnes() {
        const BatchFolders folders;
        fs::create_directories(folders.out / ".warplight");
        const batch::Stamp stamp = *batch::stampOf(putFile(folders.out / "ä.jpg", "12345"));
        const QByteArray wrote = "\nwrote\t%C3%A4.jpg\t5\t" + QByteArray::number(stamp.modified) + "\ta.png\t7\t8\t9\t";
        const fs::path journal = folders.out / ".warplight/2-of-3.journal";
        putFile(journal, "\nrun\t1\tf00d\t/photos\t\nnvjpeg\tb.jpg\t\nnvjpeg\tc.jpg\t\nleft\tb.jpg\t" + wrote);

        const batch::History history(folders.out);
        const batch::Origin* origin = history.originOf("ä.jpg");
        QVERIFY(origin != nullptr);
        QCOMPARE(origin->folder + " " + origin->input + " " + origin->fingerprint, "/photos a.png f00d");
        QVERIFY(origin->inputStamp == (batch::Stamp{7, 8, 9}));
        QVERIFY(history.suspects("c.jpg") && !history.suspects("b.jpg"));

        putFile(journal, "\nrun\t2\tf00d\t/photos\t");
        QVERIFY_THROWS_EXCEPTION(Error, batch::History{folders.out});
    }

    void refusesASecondRunOfTheSameShard() {
        const BatchFolders folders;
        folders.add("a.png");
        const batch::Journal first(folders.request());
        QVERIFY_THROWS_EXCEPTION(Error, runBatch(folders.request()));
    }

    void theBudgetIsNeverOverdrawn() {
        constexpr std::size_t kCapacity = 100;
        batch::Budget budget(kCapacity);
        std::atomic<std::size_t> held = 0;
        std::atomic<int> overdrafts = 0;
        batch::forEachOnThreads(400, 8, {}, [&](std::size_t index) {
            const std::size_t bytes = index * 37 % 130;  // Some ask for more than there is.
            const batch::Budget::Share share = budget.take(bytes, {});
            if (const std::size_t total = held += std::min(bytes, kCapacity); total > kCapacity) ++overdrafts;
            std::this_thread::yield();
            held -= std::min(bytes, kCapacity);
        });
        QCOMPARE(overdrafts.load(), 0);

        const batch::Budget::Share everything = budget.take(kCapacity, {});
        std::stop_source stop;
        const std::jthread stopper([&] { stop.request_stop(); });
        QVERIFY_THROWS_EXCEPTION(Cancelled, std::ignore = budget.take(1, stop.get_token()));
    }
};

WARPLIGHT_SUITE(BatchRunTest)

}  // namespace warplight::test

#include "batch_run_test.moc"
