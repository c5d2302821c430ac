#include <sys/stat.h>

#include "app/batch/summary.h"
#include "app/batch/threads.h"
#include "tests/support/batches.h"
#include "tests/support/images.h"
#include "tests/support/suite.h"

namespace warplight::test {

namespace fs = std::filesystem;
using batch::Status;

class BatchPlanTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void mirrorsTheTreeAndWritesNothing() {
        const BatchFolders folders;
        for (const char* name : {"a.JPG", "trip/b.png", "trip/day 2/--c [1].tif", "日本/größe.webp"}) folders.add(name);
        batch::Request request = folders.request();
        QCOMPARE(outputsOf(request), QStringList{"a.JPG"});
        QCOMPARE(describeCounts(planOf(request)), "1 to write, 2 skipped (2 subfolder without --recursive)");
        request.recursive = true;
        QCOMPARE(outputsOf(request), (QStringList{"a.JPG", "trip/b.png", "trip/day 2/--c [1].tif", "日本/größe.webp"}));
        QVERIFY(!fs::exists(folders.out));
    }

    void neverWritesThroughALink() {
        const BatchFolders folders;
        fs::create_directory(folders.out);
        fs::create_symlink(folders.add("a.png"), folders.out / "a.png");
        batch::Request request = folders.request();
        request.writing.overwrite = true;
        QCOMPARE(planOf(request).count(Status::Failed), 1U);
    }

    void knowsItsOutputsInAFolderThatHasMoved() {
        const BatchFolders folders;
        folders.add("a.png");
        batch::Request request = folders.request();
        request.name = "{stem}-s";
        request.output = request.input;
        runBatch(request);
        fs::rename(folders.in, folders.out);
        request.input = request.output = folders.out;
        runBatch(request);
        QCOMPARE(filesIn(folders.out).keys(), (QStringList{"a-s.png", "a.png"}));
    }

    void includesAlternativesInBraces() {
        const BatchFolders folders;
        for (const char* name : {"a.jpg", "b,c.png", "d.tif"}) folders.add(name);
        batch::Request request = folders.request();
        request.include = {"*.{jpg,png}"};
        QCOMPARE(outputsOf(request), (QStringList{"a.jpg", "b,c.png"}));
    }

    void leavesLittleWorkToTheCpu() {
        const BatchFolders folders;
        const fs::path first = folders.add("0.bmp", noise({1000, 1000, 3}));
        batch::Request request = folders.request({"invert"});
        request.backend = {};
        QVERIFY(planOf(request).quickerOnCpu);
        for (int index = 1; index < 2 * batch::coreCount(); ++index)
            fs::create_hard_link(first, folders.in / (std::to_string(index) + ".bmp"));
        request.recipe = folders.request({"median:radius=25"}).recipe;
        request.shard = {1, 1000};
        QVERIFY(!planOf(request).quickerOnCpu);
    }

    void goesByContent() {
        const BatchFolders folders;
        fs::rename(folders.add("a.png"), folders.in / "a.jpg");
        fs::rename(folders.add("b.jpg"), folders.in / "scan");
        putFile(folders.in / "notes.txt", "words");
        putFile(folders.in / "._a.jpg", "a resource fork");
        putFile(folders.in / "empty.png", "");
        QCOMPARE(mkfifo((folders.in / "pipe.jpg").c_str(), 0600), 0);
        fs::create_symlink("nowhere", folders.in / "dangling.jpg");

        const batch::Plan plan = planOf(folders.request());
        QCOMPARE(outputsOf(folders.request()), (QStringList{"a.png", "scan.jpg"}));
        QCOMPARE(describeCounts(plan), "2 to write, 2 failed, 3 skipped (3 not a supported image)");
        QVERIFY(itemOf(plan, "empty.png").cause.ends_with("empty"));
        QVERIFY(itemOf(plan, "dangling.jpg").cause.ends_with("No such file or directory"));
    }

    void inputsThatWouldShareAnOutputGetDistinctNames() {
        const BatchFolders folders;
        for (const char* name : {"a.bmp", "a.jpg", "a.png", "a-png.tif"}) folders.add(name);
        batch::Request request = folders.request();
        request.format = "JPG";
        QCOMPARE(outputsOf(request), (QStringList{"a-png.jpg", "a-bmp.jpg", "a.jpg", "a-png-2.jpg"}));
        QCOMPARE(itemOf(planOf(request), "a.bmp").notes.back(), "named a-bmp.jpg, because a.jpg would share its name");
    }

    void numberedPagesShareNoNameEither() {
        const BatchFolders folders;
        writeDocument({{{noise({8, 8})}, {noise({9, 9})}}}, folders.in / "a.tif");
        folders.add("a-2.png");
        batch::Request request = folders.request();
        request.format = "png";
        const QStringList names = {"a-2.png", "a-tif-1.png", "a-tif-2.png"};
        QCOMPARE(outputsOf(request), names);
        QCOMPARE(runBatch(request).count(Status::Done), 2U);
        QCOMPARE(filesIn(folders.out).keys(), names);

        fs::remove(folders.out / "a-tif-2.png");
        QCOMPARE(runBatch(request).count(Status::Done), 1U);
        QCOMPARE(filesIn(folders.out).keys(), names);
    }

    void aNameStaysWithTheInputThatHadIt() {
        const BatchFolders folders;
        folders.add("a.png");
        batch::Request request = folders.request();
        request.format = "jpg";
        runBatch(request);
        folders.add("a.jpg");
        QCOMPARE(outputsOf(request), QStringList{"a-jpg.jpg"});
    }

    void foreseesLosses() {
        const BatchFolders folders;
        folders.add("deep.png", scene({8, 8, 4, Sample::U16}));
        batch::Request request = folders.request();
        request.format = "jpg";
        const std::vector<std::string> foreseen = planOf(request).items.front().notes;
        QVERIFY(foreseen.size() >= 2);
        QCOMPARE(runBatch(request).items.front().notes, foreseen);
    }

    void foreseesWhatOverwriteReplaces() {
        const BatchFolders folders;
        folders.addMany(2, "png");
        runBatch(folders.request());
        putFile(folders.out / "1.png", "edited");
        batch::Request request = folders.request({"median"});
        request.writing.overwrite = true;
        QVERIFY(planOf(request).items[0].notes.empty());
        QCOMPARE(planOf(request).items[1].notes.at(0), "it replaces a file that was not made of it");
        request.output = folders.in;
        QCOMPARE(planOf(request).items[0].notes.at(0), "it replaces the original");
    }

    void linksDoNotLoop() {
        const BatchFolders folders;
        folders.add("real/a.png");
        fs::create_directory(folders.scratch / "elsewhere");
        fs::copy(folders.in / "real/a.png", folders.scratch / "elsewhere/b.png");
        fs::create_directory_symlink("real", folders.in / "alias");
        fs::create_directory_symlink("..", folders.in / "real/up");
        fs::create_directory_symlink("..", folders.in / "above");
        fs::create_directory_symlink("../elsewhere", folders.in / "far");
        fs::create_symlink("self", folders.in / "self");
        batch::Request request = folders.request();
        request.recursive = true;
        QCOMPARE(outputsOf(request), (QStringList{"far/b.png", "real/a.png"}));
    }

    void anOutputFolderInsideTheInputIsNotReadBack() {
        const BatchFolders folders;
        folders.add("a.png");
        batch::Request request = folders.request();
        request.output = folders.in / "sub/../done/";
        request.recursive = true;
        runBatch(request);
        fs::create_directory_symlink("done", folders.in / "latest");
        fs::create_symlink("done/a.png", folders.in / "best.png");
        QCOMPARE(describeCounts(planOf(request)), "1 done earlier, 1 skipped (1 link to an output)");
    }

    void includeMatchesNamesOrPaths() {
        const BatchFolders folders;
        for (const char* name : {"a.JPG", "b [1].png", "x/c.jpg", "x/d.png", "y/e.png"}) folders.add(name);
        batch::Request request = folders.request();
        request.recursive = true;
        request.include = {"*.jpg", "y/*", "b [1].png"};
        QCOMPARE(outputsOf(request), (QStringList{"a.JPG", "b [1].png", "x/c.jpg", "y/e.png"}));
    }

    void namesFollowTheTemplate() {
        const BatchFolders folders;
        folders.add("{ext}.v2.png");
        batch::Request request = folders.request();
        request.name = "{folder}_{stem}-{ext}.{ext}";
        QCOMPARE(outputsOf(request), QStringList{"in_{ext}.v2-png.png"});
        for (const char* name : {"", "fixed", "{name}", "{stem", "../{stem}", "{stem}.png"}) {
            request.name = name;
            QVERIFY_THROWS_EXCEPTION(UsageError, planOf(request));
        }
    }

    void aFilesShardIsFixedForGood() {
        // The first eight bytes of SHA-1("abc") are a9993e364706816a, which leaves 2 when divided by 8.
        QVERIFY(batch::Shard::parse("3/8").holds("abc"));
        QVERIFY(!batch::Shard::parse("2/8").holds("abc"));
        for (const char* text : {"0/4", "5/4", "1", "1/2/3", "1.5/2", "a/b", ""})
            QVERIFY_THROWS_EXCEPTION(UsageError, batch::Shard::parse(text));
    }

private:
    static batch::Plan planOf(const batch::Request& request) { return makePlan(request, batch::Foresight::Losses); }

    static QStringList outputsOf(const batch::Request& request) {
        QStringList outputs;
        for (const batch::Item& item : planOf(request).items)
            for (const std::string& output : item.outputs)
                if (item.status == Status::Pending) outputs << QString::fromStdString(output);
        return outputs;
    }
};

WARPLIGHT_SUITE(BatchPlanTest)

}  // namespace warplight::test

#include "batch_plan_test.moc"
