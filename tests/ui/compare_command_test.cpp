#include <QImage>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QSvgRenderer>
#include <sstream>

#include "app/compare/clocks.h"
#include "app/engine/step_text.h"
#include "app/files/write.h"
#include "app/image/thread_pool.h"
#include "tests/support/backends.h"
#include "tests/support/images.h"
#include "tests/support/program.h"
#include "tests/support/wrong_filters.h"
#include "ui/cli/compare.h"

using namespace warplight;

class CompareCommandTest : public QObject {
    Q_OBJECT

    test::Scratch folder_;
    std::string input_ = folder_ / "in.png";

    test::ProgramResult compare(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), {"compare", input_, "--backend", test::isGpuRow() ? "cuda" : "cpu"});
        return test::runWarplight(arguments);
    }

private Q_SLOTS:
    void initTestCase_data() { test::addBackendRows(); }
    void initTestCase() { writeDocument({{{test::flat({24, 16}, 100)}}}, input_); }
    void init() { REQUIRE_BACKEND(); }

    void printsTheTableAndDrawsWithoutADisplay() {
        const std::filesystem::path chart = folder_ / "steps.png";
        const auto [code, output, errors] = compare({"-f", "rotate", "--chart", chart, "--overwrite"});
        QVERIFY2(code == 0, errors);
        QVERIFY(output.contains("in.png, 24×16, 8-bit grey") && output.contains("1 rotate"));
        QVERIFY(output.contains("identical"));
        QCOMPARE(output.contains("With transfers"), test::isGpuRow());
        QCOMPARE(QImage(chart.c_str()).width(), 1520);
    }

    void sweepsIntoJsonAndSvg() {
        const std::filesystem::path chart = folder_ / "sweep.svg";
        const auto [code, output, errors] =
            compare({"-f", "crop", "--sweep", "crop.x", "--json", "--chart", chart, "--overwrite"});
        QVERIFY2(code == 0, errors);
        const QJsonDocument json = QJsonDocument::fromJson(output);
        QCOMPARE(json["points"].toArray().size(), 4);
        QCOMPARE(json["points"][1]["value"], 3);
        QCOMPARE(json["summary"]["agrees"], true);
        QCOMPARE(json["setting"].toObject().contains("gpu"), test::isGpuRow());
        QVERIFY(QSvgRenderer(test::contentsOf(chart)).isValid());
        QVERIFY(test::contentsOf(chart).contains(json["setting"]["opencv"].toString().toUtf8()));
    }

    void exitsWithOneForAWrongBackEnd() {
        const ThreadLimit threads(2);
        const Step wrong = test::isGpuRow() ? test::stepWhoseGpuAnswers(102) : test::stepThatThreadsBreak();
        cli::CompareRequest request{input_, {wrong}, {test::isGpuRow() ? Backend::Cuda : Backend::Cpu}};
        std::ostringstream table;
        QCOMPARE(cli::runCompare(request, table), 1);
        QVERIFY(table.str().contains("WRONG"));

        request.recipe.push_back(parseStep("crop:x=20"));  // Hides the threads' fault from the end result.
        request.sweep = "crop.y";
        request.json = true;
        std::ostringstream json;
        QCOMPARE(cli::runCompare(request, json), 1);
        QCOMPARE(QJsonDocument::fromJson(QByteArray::fromStdString(json.str()))["summary"]["agrees"], false);
    }

    void refusesBeforeItWorks_data() {
        QTest::addColumn<std::vector<std::string>>("arguments");
        QTest::addColumn<int>("code");
        QTest::addColumn<QByteArray>("message");
        using Words = std::vector<std::string>;
        QTest::newRow("target") << Words{"-f", "gaussian", "--sweep", "blur"} << 2
                                << QByteArray("size, gaussian.sigma");
        QTest::newRow("no steps") << Words{"--sweep", "size"} << 2 << QByteArray("no step");
        QTest::newRow("chart type") << Words{"--chart", folder_ / "c.gif"} << 2 << QByteArray(".png or .svg");
        QTest::newRow("chart exists") << Words{"--chart", input_} << 1 << QByteArray("--overwrite");
        QTest::newRow("chart is input") << Words{"--chart", input_, "--overwrite"} << 2 << QByteArray("the image");
        QTest::newRow("page") << Words{"--page", "2"} << 2 << QByteArray("has 1 page");
    }

    void refusesBeforeItWorks() {
        QFETCH(const std::vector<std::string>, arguments);
        QFETCH(const QByteArray, message);
        const test::ProgramResult result = compare(arguments);
        QTEST(result.exitCode, "code");
        QVERIFY2(result.errors.contains(message) && result.errors.count('\n') == 1, result.errors);
        QVERIFY(result.output.isEmpty());
    }

    void listsTheDevices() {
        const test::ProgramResult result = test::runWarplight({"devices", "--json"});
        QCOMPARE(result.exitCode, 0);
        const QJsonDocument json = QJsonDocument::fromJson(result.output);
        QVERIFY(json["cpus"][0]["threads"].toInt() >= 1);
        QCOMPARE(json["gpus"].toArray().size(), gpu::devices().usable.size());
        if (!test::isGpuRow()) return;
        QCOMPARE(json["gpus"][0]["multiprocessors"], gpu::devices().usable.front().multiprocessors);
        for (const char* speed : {"copy", "upload", "download"})
            QVERIFY(json["gpus"][0][speed + QString("_bytes_per_second")].toDouble() > 0);
    }
};

WARPLIGHT_SUITE(CompareCommandTest)
#include "compare_command_test.moc"
