// Runs the commands that the manual and `--help` show, on inputs that it makes under the names that they use.

#include <QDir>
#include <QProcess>
#include <QRegularExpression>
#include <QScopeGuard>
#include <algorithm>

#include <wordexp.h>

#include "tests/app/other_codecs.h"

namespace warplight::test {
namespace {

namespace fs = std::filesystem;

/// Those that need no shell, and no window.
QStringList commandsIn(QString text) {
    static const QRegularExpression line(
        R"(^\s*(?:\$ )?(?:warplight|\./run) ((?:apply|batch|compare|integral|filters|devices|--version)\b[^$|>\n]*?)(?:\s+#.*)?$)",
        QRegularExpression::MultilineOption);
    static const QRegularExpression placeholder(R"(\b(IN|FILE|IN_FOLDER|STEPS|OPTIONS)\b)");
    QStringList commands;
    for (const QRegularExpressionMatch& match : line.globalMatch(text.remove("\\\n")))
        if (!match.captured(1).contains(placeholder)) commands << match.captured(1);
    return commands;
}

std::vector<std::string> wordsOf(const QString& command) {
    wordexp_t words{};
    if (wordexp(qPrintable(command), &words, WRDE_NOCMD) != 0) return {"cannot be split into words"};
    const auto free = qScopeGuard([&] { wordfree(&words); });
    return {words.we_wordv, words.we_wordv + words.we_wordc};
}

void putImage(const fs::path& path) {
    const Sample sample = path.extension() == ".tif" ? Sample::U16 : Sample::U8;
    fs::create_directories(path.parent_path());
    putFile(path, encodeWithVips(toVips(scene({96, 64, 3, sample})), path.extension().c_str()));
}

void putInputs(const std::vector<std::string>& words, const Scratch& folder, const QByteArray& recipe) {
    if (words.front() == "batch") {
        for (const char* name : {"a.jpg", "b.png", "c.tif"}) putImage(folder / words[1] / name);
    } else if (words.size() > 1 && formatOfName(words[1])) {
        putImage(folder / words[1]);
    }
    if (const auto option = std::ranges::find(words, "--recipe"); option != words.end())
        putFile(folder / option[1], recipe);
}

}  // namespace

class ManualTest : public QObject {
    Q_OBJECT

    QDir root_ = QFileInfo(QFINDTESTDATA("../../docs")).dir();

    QString page(const QString& name) const { return contentsOf(root_.filePath(name).toStdString()); }

private Q_SLOTS:
    void commandRuns_data() {
        QTest::addColumn<QString>("command");
        QStringList commands = commandsIn(page("README.md")) + commandsIn(runWarplight({"--help"}).output);
        for (const QString& name : QDir(root_.filePath("docs")).entryList({"*.md"}))
            commands += commandsIn(page("docs/" + name));
        for (const char* name : {"apply", "batch", "compare", "integral", "filters", "devices"})
            commands += commandsIn(runWarplight({name, "--help"}).output);
        commands.removeDuplicates();
        QCOMPARE_GT(commands.size(), 12);
        for (const QString& command : commands) QTest::newRow(qPrintable(command)) << command;
    }

    void commandRuns() {
        QFETCH(const QString, command);
        if (command.contains("cuda") || command.contains("--device")) REQUIRE_GPU();
        const std::vector<std::string> words = wordsOf(command);
        if (std::ranges::any_of(words, [](const fs::path& word) { return word.is_absolute(); }))
            QSKIP("It names a path outside its own folder.");

        const Scratch folder;
        putInputs(words, folder, page("docs/command-line.md").section("```json", 1).section("```", 0, 0).toUtf8());
        const ProgramResult result =
            runWarplight(words, [&](QProcess& process) { process.setWorkingDirectory(folder.path().c_str()); });
        QVERIFY2(result.exitCode == 0, result.errors);
    }
};

WARPLIGHT_SUITE(ManualTest)

}  // namespace warplight::test

#include "manual_test.moc"
