#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QRandomGenerator>
#include <csignal>

#include "tests/support/batches.h"
#include "tests/support/images.h"
#include "tests/support/suite.h"

namespace warplight::test {

namespace fs = std::filesystem;

class BatchCommandTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void namesTheFailureAndExitsWithOne() {
        const BatchFolders folders;
        folders.addMany(3, "png");
        putFile(folders.in / "1.png", contentsOf(folders.in / "1.png").chopped(200));
        putFile(folders.in / "notes.txt", "words");
        const ProgramResult result = runWarplight(folders.command({"-f", "rotate"}));
        QCOMPARE(result.exitCode, 1);
        for (const char* part : {"Failed: 1.png: ", "2 done in", "1 failed", "1 skipped", "Bottleneck: "})
            QVERIFY2(result.output.contains(part), result.output);
        QVERIFY(!result.errors.contains('\r'));
    }

    void aDryRunPrintsThePlanAndTheLosses() {
        const BatchFolders folders;
        folders.add("a.jpg");
        folders.add("a.png", scene({8, 8, 4}));
        const ProgramResult result = runWarplight(folders.command({"--format", "jpg", "--dry-run"}));
        QCOMPARE(result.exitCode, 0);
        for (const char* part : {"a.jpg -> a.jpg\n", "a.png -> a-png.jpg\n", "white", "2 to write"})
            QVERIFY2(result.output.contains(part), result.output);
        QVERIFY(!fs::exists(folders.out));
    }

    void wrongUsageWritesNothing() {
        const BatchFolders folders;
        folders.add("a.png");
        for (const auto& [option, value] : {std::pair{"--format", "gif"}, {"--shard", "0/2"}, {"--report", "r.txt"}}) {
            const ProgramResult result = runWarplight(folders.command({option, value}));
            QCOMPARE(result.exitCode, 2);
            QVERIFY2(result.errors.contains(option), result.errors);
        }
        QVERIFY(!fs::exists(folders.out));
    }

    void reportsARowForEachFile() {
        const BatchFolders folders;
        folders.add("=1+1, \"x\".png");
        putFile(folders.in / "bad.png", "");
        const fs::path csv = folders.scratch / "report.csv";
        runWarplight(folders.command({"--report", csv}));
        const QByteArrayList lines = contentsOf(csv).split('\n');
        QCOMPARE(lines.size(), 4);
        QCOMPARE(lines[0],
                 "input,output,status,cause,notes,decoder,backend,"
                 "wait_ms,read_ms,decode_ms,filter_ms,encode_ms,write_ms");
        QVERIFY2(lines[1].startsWith(R"("'=1+1, ""x"".png","'=1+1, ""x"".png",done,,,host,cpu,)"), lines[1]);
        QVERIFY2(lines[2].startsWith("bad.png,,failed,cannot read"), lines[2]);

        runWarplight(folders.command({"--report", csv}));
        QVERIFY(contentsOf(csv).contains("done earlier"));
        putFile(csv, "my own table");
        QVERIFY(runWarplight(folders.command({"--report", csv})).errors.contains("--overwrite"));
        QCOMPARE(contentsOf(csv), "my own table");

        runWarplight(folders.command({"--report", folders.out / "report.json", "-f", "rotate"}));
        const QJsonValue row = QJsonDocument::fromJson(contentsOf(folders.out / "report.json"))["files"][0];
        QCOMPARE(row["input"].toString(), "=1+1, \"x\".png");
        QCOMPARE(row["status"].toString(), "done");
        QVERIFY(row["decode_ms"].toDouble() > 0);
    }

    void shardsTogetherEqualOneRun() {
        const BatchFolders folders;
        folders.addMany(12, "jpg");
        folders.addMany(12, "png");  // Each shares its name with a JPEG, which may be another shard's.
        batch::Request whole = folders.request();
        whole.output = folders.scratch / "whole";
        whole.format = "jpg";
        runBatch(whole);

        std::array<QProcess, 3> shards;
        for (int index = 0; QProcess& shard : shards)
            startWarplight(
                shard, folders.command({"-f", "rotate", "--format", "jpg", "--shard", std::to_string(++index) + "/3"}));
        int done = 0;
        for (QProcess& shard : shards) {
            const ProgramResult result = awaitWarplight(shard);
            QVERIFY2(result.exitCode == 0 && !result.output.contains("earlier"), result.output + result.errors);
            done += result.output.split(' ').front().toInt();
        }
        QCOMPARE(done, 24);
        QCOMPARE(filesIn(folders.out), filesIn(whole.output));
        QVERIFY(
            runWarplight(folders.command({"-f", "rotate", "--format", "jpg"})).output.startsWith("24 done earlier"));
    }

    void finishesAfterKillsAtRandomMoments() {
        const BatchFolders folders;
        folders.addMany(300, "bmp", {64, 48, 3});
        batch::Request reference = folders.request({"median"});
        reference.output = folders.scratch / "reference";
        runBatch(reference);
        const auto expected = filesIn(reference.output);

        // Another recipe has made half of them, so the kills meet replacements and new files alike.
        batch::Request other = folders.request();
        other.shard = {1, 2};
        runBatch(other);
        const auto earlier = filesIn(folders.out);

        const std::vector<std::string> command = folders.command({"-f", "median", "--jobs", "4"});
        QRandomGenerator random(8);
        int interrupted = 0;
        for (int round = 0; round < 8; ++round) {
            QProcess process;
            startAndAwaitWork(process, command, folders);
            QThread::usleep(random.bounded(2000));
            process.kill();
            interrupted += awaitWarplight(process).exitCode == -1 ? 1 : 0;
            for (const auto& [name, contents] : outputsIn(folders.out).asKeyValueRange())
                QVERIFY2(contents == expected[name] || contents == earlier[name], qPrintable(name));
        }
        QVERIFY(interrupted > 0);

        const ProgramResult last = runWarplight(command);
        QVERIFY2(last.exitCode == 0, last.output + last.errors);
        QCOMPARE(outputsIn(folders.out), expected);
    }

    void ctrlCStopsAndTheSameCommandFinishes() {
        const BatchFolders folders;
        const fs::path slow = folders.add("0.bmp", noise({600, 600, 3}));
        for (int index = 1; index < 2000; ++index)
            fs::create_hard_link(slow, folders.in / (std::to_string(index) + ".bmp"));
        const std::vector<std::string> command = folders.command({"-f", "median:radius=7", "--backend", "cpu"});
        QProcess process;
        startAndAwaitWork(process, command, folders);
        QVERIFY(process.processId() > 0);  // Or the signal would go to our whole group.
        kill(static_cast<pid_t>(process.processId()), SIGINT);
        const ProgramResult stopped = awaitWarplight(process);
        QCOMPARE(stopped.exitCode, 130);
        QVERIFY2(stopped.output.contains("left to do") && stopped.errors.contains("the same command"), stopped.errors);

        for (int index = 2; index < 2000; ++index) fs::remove(folders.in / (std::to_string(index) + ".bmp"));
        QCOMPARE(runWarplight(command).exitCode, 0);
        QVERIFY(fs::exists(folders.out / "0.bmp") && fs::exists(folders.out / "1.bmp"));
    }

private:
    /// Without the hidden file that a kill may leave of a replacement.
    static QMap<QString, QByteArray> outputsIn(const fs::path& folder) {
        QMap<QString, QByteArray> files = filesIn(folder);
        files.removeIf([](const auto& file) { return file.key().startsWith(".warplight-"); });
        return files;
    }

    /// Returns once the run has written to its journal, or has ended.
    static void startAndAwaitWork(QProcess& process, const std::vector<std::string>& command,
                                  const BatchFolders& folders) {
        const auto records = [&] { return contentsOf(folders.out / ".warplight/1-of-1.journal").count("\nwrote"); };
        const qsizetype before = records();
        startWarplight(process, command);
        while (records() == before && process.state() != QProcess::NotRunning) QTest::qWait(1);
    }
};

WARPLIGHT_SUITE(BatchCommandTest)

}  // namespace warplight::test

#include "batch_command_test.moc"
