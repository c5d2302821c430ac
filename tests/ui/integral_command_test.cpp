#include <cstring>

#include "app/files/write.h"
#include "tests/support/images.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

namespace warplight::test {
namespace {

constexpr int kHeaderBytes = 128;

std::string save(const std::filesystem::path& path, const std::vector<cv::Mat>& pages) {
    Document document;
    for (const cv::Mat& page : pages) document.pages.push_back({makeImage(page)});
    writeDocument(document, path, {});
    return path;
}

template <class Entry>
std::vector<Entry> entriesOf(const QByteArray& file) {
    const QByteArray bytes = file.mid(kHeaderBytes);
    std::vector<Entry> entries(bytes.size() / sizeof(Entry));
    std::memcpy(entries.data(), bytes.data(), entries.size() * sizeof(Entry));
    return entries;
}

}  // namespace

class IntegralCommandTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void writesTheTable_data() {
        QTest::addColumn<QString>("backend");
        QTest::newRow("cpu") << "cpu";
        QTest::newRow("cuda") << "cuda";
    }
    void writesTheTable() {
        QFETCH(const QString, backend);
        if (backend == "cuda") REQUIRE_GPU();
        const Scratch scratch;
        const std::string input = save(scratch / "in.png", {cv::Mat_<std::uint8_t>({2, 3}, {1, 2, 3, 4, 5, 255})});
        const std::string output = scratch / "out.npy";

        QCOMPARE(runWarplight({"integral", input, output, "--backend", backend.toStdString()}).exitCode, 0);
        const QByteArray header = QByteArrayLiteral("\x93NUMPY\x01\x00\x76\x00") +
                                  "{'descr': '<u8', 'fortran_order': False, 'shape': (3, 4, )}";
        QCOMPARE(contentsOf(output).left(kHeaderBytes), header.leftJustified(kHeaderBytes - 1) + '\n');
        QCOMPARE(entriesOf<std::uint64_t>(contentsOf(output)),
                 (std::vector<std::uint64_t>{0, 0, 0, 0, 0, 1, 3, 6, 0, 5, 12, 270}));

        QCOMPARE(
            runWarplight({"integral", input, output, "--squared", "--overwrite", "--backend", backend.toStdString()})
                .exitCode,
            0);
        QCOMPARE(entriesOf<std::uint64_t>(contentsOf(output)).back(), 55 + 255 * 255);
    }

    void addsAxesForColourAndPages() {
        const Scratch scratch;
        const cv::Mat pixel(1, 1, CV_32FC3, cv::Scalar(0.5, -2, 3));
        QCOMPARE(runWarplight({"integral", save(scratch / "in.tif", {pixel, pixel * 2}), scratch / "out.npy"}).exitCode,
                 0);
        const QByteArray file = contentsOf(scratch / "out.npy");
        QVERIFY(file.contains("'<f8'") && file.contains("(2, 2, 2, 3, )"));
        QCOMPARE(entriesOf<double>(file),
                 (std::vector<double>{0, 0, 0, 0, 0, 0, 0, 0, 0, 0.5, -2, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, -4, 6}));
    }

    void refusesAndLeavesFilesAlone() {
        const Scratch scratch;
        const std::string input = save(scratch / "in.png", {noise({3, 2}).pixels});
        const std::string mixed = save(scratch / "mixed.tif", {noise({3, 2}).pixels, noise({2, 3}).pixels});
        const std::string kept = putFile(scratch / "kept.npy", "precious");
        const QStringList before = scratch.names();
        const auto refuses = [](const std::vector<std::string>& arguments, int exitCode, const char* cause) {
            const ProgramResult result = runWarplight(arguments);
            return result.exitCode == exitCode && result.errors.contains(cause);
        };

        QVERIFY(refuses({"integral", input, kept}, 1, "--overwrite"));
        QVERIFY(refuses({"integral", scratch / "missing.png", kept, "--overwrite"}, 1, "missing.png"));
        QVERIFY(refuses({"integral", mixed, kept, "--overwrite"}, 1, "pages differ"));
        QVERIFY(refuses({"integral", input, input, "--overwrite"}, 2, ".npy"));
        QCOMPARE(contentsOf(kept), "precious");
        QCOMPARE(scratch.names(), before);
    }
};

WARPLIGHT_SUITE(IntegralCommandTest)

}  // namespace warplight::test

#include "integral_command_test.moc"
