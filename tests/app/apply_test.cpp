#include <QElapsedTimer>
#include <QProcess>
#include <QThread>

#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include "app/files/png_chunks.h"
#include "tests/app/other_codecs.h"
#include "tests/support/backends.h"

namespace warplight::test {
namespace {

namespace fs = std::filesystem;

std::function<void(QProcess&)> limited(int resource, rlim_t bytes) {
    return [=](QProcess& process) {
        process.setChildProcessModifier([=] {
            const rlimit limit{bytes, bytes};
            setrlimit(resource, &limit);
        });
    };
}

}  // namespace

class ApplyTest : public QObject {
    Q_OBJECT

    Scratch inputs_;
    Image image_ = noise({200, 150, 3});
    std::string input_ = inputs_ / "in.png";

private Q_SLOTS:
    void initTestCase() { putFile(input_, encodeWithVips(toVips(image_), ".png")); }

    void runsItsStepsInOrderAndSaysWhere() {
        const Scratch out;
        const ProgramResult result = runWarplight(
            {"apply", input_, out / "a.tif", "-f", "crop:width=50", "-f", "gaussian:sigma=1.5"}, [](QProcess& process) {
                auto environment = QProcessEnvironment::systemEnvironment();
                environment.insert("LC_ALL", "de_DE.UTF-8");
                process.setProcessEnvironment(environment);
            });
        QCOMPARE(result.errors, "warplight: filtered on CPU (quicker than starting CUDA for this job)\n");
        QCOMPARE(result.output, "");
        QCOMPARE(result.exitCode, 0);
        const Image expected = onCpu("gaussian:sigma=1.5", onCpu("crop:width=50", image_));
        COMPARE_IMAGES(fromVips(openWithVips(out / "a.tif")), expected, kExact, "steps");

        const auto recipe = putFile(out / "r.json", R"({"version": 1, "steps": [{"filter": "crop", "width": 50}]})");
        QCOMPARE(runWarplight({"apply", input_, out / "b.tif", "--recipe", recipe}).exitCode, 0);
        QCOMPARE(openWithVips(out / "b.tif").width(), 50);
    }

    void cudaWithoutAGpuIsAnError() {
        if (whyNoGpu().isEmpty()) QSKIP("There is a GPU.");
        const Scratch out;
        const ProgramResult result =
            runWarplight({"apply", input_, out / "a.png", "-f", "gaussian", "--backend", "cuda"});
        VERIFY_CONTAINS(result.errors, "CUDA is not available");
        QCOMPARE(result.exitCode, 1);
    }

    void aFaultGetsOneLineAndItsExitCode() {
        const Scratch out;
        const std::string target = out / "a.png";
        const std::vector<std::tuple<std::vector<std::string>, int, const char*>> cases = {
            {{"apply", input_, target, "-f", "gaussian:sigma=1\n2"}, 2, "from 0.1 to 250"},
            {{"apply", input_, target, "--quality", "101"}, 2, "from 1 to 100"},
            {{"apply", input_, out / "a.gif"}, 2, ".jpg, .png, .tif"},
            {{"apply", input_}, 2, "OUT"},
            {{"aply", input_, target}, 2, "the commands are apply"},
            {{"filter"}, 2, "'filter' is neither a file nor a command"},
            {{"apply", input_, out / (std::string(300, 'a') + ".png")}, 1, "name too long"},
            {{"apply", out / "absent.png", target}, 1, "absent.png: No such file"},
            {{"apply", input_, out / "absent/a.png"}, 1, "folder does not exist"},
            {{"apply", input_, target, "-f", "crop:x=500"}, 1, "outside the 200x150 image"},
        };
        for (const auto& [arguments, exitCode, part] : cases) {
            const ProgramResult result = runWarplight(arguments);
            VERIFY_CONTAINS(result.errors, part);
            QCOMPARE(result.errors.count('\n'), 1);
            QCOMPARE(result.exitCode, exitCode);
        }
        QCOMPARE(out.names(), QStringList());
    }

    void helpHasExamplesAndVersionNamesTheLibraries() {
        VERIFY_CONTAINS(runWarplight({"--help"}).output, "\n  warplight apply photo.jpg");
        const QByteArray version = runWarplight({"--version"}).output;
        for (const char* name : {"Warplight 0", "CUDA 1", "Qt 6", "OpenCV 4", "libvips 8"})
            VERIFY_CONTAINS(version, name);
    }

    void loadsNoLibraryFromTheCurrentFolder() {
        const Scratch folder;
        putFile(folder / "libc.so.6", "not a library");
        const auto inFolder = [&](QProcess& process) { process.setWorkingDirectory(folder.path().c_str()); };
        QCOMPARE(runWarplight({"--version"}, inFolder).exitCode, 0);
    }

    void awkwardNamesWork() {
        const Scratch folder;
        const auto inFolder = [&](QProcess& process) { process.setWorkingDirectory(folder.path().c_str()); };
        fs::copy_file(input_, folder / "--W01 [1].PNG");
        QCOMPARE(runWarplight({"apply", "--W01 [1].PNG", "-写真 größe[Q=1].TIFF"}, inFolder).errors, "");
        QCOMPARE(runWarplight({"apply", "--", "-写真 größe[Q=1].TIFF", "[a,b].png"}, inFolder).errors, "");
        COMPARE_IMAGES(fromVips(openWithVips(folder / "[a,b].png")), image_, kExact, "copy");

        const fs::path latin1 = folder / "gr\xFCn.png";
        convertFile(input_, latin1);
        QCOMPARE(readHeader(latin1).pages.size(), 1U);
        fs::remove(latin1);
    }

    void aFileIsReplacedOnlyOnRequest() {
        const Scratch out;
        const fs::path target = putFile(out / "a.png", "earlier");
        fs::permissions(target, fs::perms::owner_read | fs::perms::owner_write);
        const ProgramResult refused = runWarplight({"apply", input_, target});
        VERIFY_CONTAINS(refused.errors, "--overwrite");
        QCOMPARE(refused.exitCode, 1);
        QCOMPARE(contentsOf(target), "earlier");

        QCOMPARE(runWarplight({"apply", input_, target, "--overwrite"}).exitCode, 0);
        QCOMPARE(runWarplight({"apply", target, target, "--overwrite", "-f", "crop:width=9"}).exitCode, 0);
        QCOMPARE(openWithVips(target).width(), 9);
        QCOMPARE(fs::status(target).permissions(), fs::perms::owner_read | fs::perms::owner_write);
        QCOMPARE(out.names(), QStringList("a.png"));
    }

    void aFileThatAppearsMeanwhileIsNotReplaced() {
        const Scratch out;
        AtomicFile file(out / "a.png", false);
        file.write("ours");
        putFile(out / "a.png", "theirs");
        QVERIFY_THROWS_EXCEPTION(FileExists, file.commit());
        QCOMPARE(contentsOf(out / "a.png"), "theirs");
    }

    /// A full disk fails the same writes, with another cause.
    void aFileSizeLimitLeavesTheEarlierFile() {
        for (const char* name : {"a.jpg", "a.png", "a.tif", "a.webp", "a.bmp", "a.ppm"}) {
            const Scratch out;
            const fs::path target = putFile(out / name, "earlier");
            const ProgramResult result =
                runWarplight({"apply", input_, target, "--overwrite"}, limited(RLIMIT_FSIZE, 4096));
            VERIFY_CONTAINS(result.errors, QString(name) + ": File too large");
            QCOMPARE(result.exitCode, 1);
            QCOMPARE(contentsOf(target), "earlier");
            QCOMPARE(out.names(), QStringList(name));
        }
    }

    void aReadOnlyFolderIsAnError() {
        const Scratch out;
        fs::permissions(out.path(), fs::perms::owner_read | fs::perms::owner_exec);
        constexpr int kStillRoot = 77;
        const ProgramResult result = runWarplight({"apply", input_, out / "a.png"}, [](QProcess& process) {
            process.setChildProcessModifier([] {  // Permissions hold root back only without this capability.
                if (geteuid() == 0 && prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE) != 0) _exit(kStillRoot);
            });
        });
        if (result.exitCode == kStillRoot || !out.names().empty()) QSKIP("Permissions are not enforced here.");
        VERIFY_CONTAINS(result.errors, "a.png: Permission denied");
        QCOMPARE(result.exitCode, 1);
    }

    void standardOutputThatIsCutShortIsAnError() {
        const Scratch out;
        const ProgramResult result = runWarplight({"filters", "--json"}, [&](QProcess& process) {
            process.setStandardOutputFile((out / "filters.json").c_str());
            limited(RLIMIT_FSIZE, 4096)(process);
        });
        VERIFY_CONTAINS(result.errors, "cannot write to standard output");
        QCOMPARE(result.exitCode, 1);
    }

    void aStacksNumberedFilesAreNamed() {
        const Scratch out;
        const auto stack = writeWithLibtiff(inputs_ / "stack.tif", {{image_.pixels}, {image_.pixels}});
        const ProgramResult result = runWarplight({"apply", stack, out / "a.png"});
        VERIFY_CONTAINS(result.errors, "a-2.png");
        QCOMPARE(out.names(), (QStringList{"a-1.png", "a-2.png"}));
    }

    void aKillLeavesTheEarlierFileOrTheWholeNewOne() {
        const Scratch out;
        const auto large = writeWithLibtiff(inputs_ / "large.tif", {{noise({2000, 1500, 3}).pixels}});
        QElapsedTimer timer;
        timer.start();
        QCOMPARE(runWarplight({"apply", large, out / "whole.tif"}).exitCode, 0);
        const qint64 duration = timer.elapsed();
        for (int tenths = 4; tenths < 10; ++tenths) {
            const fs::path target = putFile(out / "a.tif", "earlier");
            QProcess process;
            startWarplight(process, {"apply", large, target, "--overwrite"});
            QThread::msleep(duration * tenths / 10);
            process.kill();
            process.waitForFinished();
            QVERIFY(contentsOf(target) == "earlier" || contentsOf(target) == contentsOf(out / "whole.tif"));
        }
    }

    void aHeaderThatMemoryCannotHoldIsRefused() {
#ifdef __SANITIZE_ADDRESS__
        QSKIP("The sanitizer needs an unlimited address space.");
#endif
        const Scratch out;
        const std::string png = pngHead({{50'000, 50'000, 3}}) + pngChunk("IDAT", "x") + pngChunk("IEND", {});
        const auto claim = putFile(out / "claim.png", QByteArray::fromStdString(png));
        const ProgramResult result =
            runWarplight({"apply", claim, out / "a.tif"}, limited(RLIMIT_AS, rlim_t{4} << 30U));
        VERIFY_CONTAINS(result.errors, "claim.png: its pixels need 14.0 GiB of memory");
        QCOMPARE(result.exitCode, 1);
    }
};

WARPLIGHT_SUITE(ApplyTest)

}  // namespace warplight::test

#include "apply_test.moc"
