#include "ui/window/model/export.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QRegularExpression>
#include <QStandardPaths>

#include "app/engine/run.h"
#include "app/engine/step_text.h"
#include "ui/window/model/conversions.h"

namespace warplight::ui {
namespace {

namespace fs = std::filesystem;

Header resultHeader(const Snapshot& snapshot, bool allPages) {
    Header header = headerOf(snapshot.opened->document);
    if (!allPages) header.pages = {header.pages[snapshot.page]};
    return headerAfter(snapshot.recipe, header);
}

Recipe depthConversion(const Header& result, const ExportOptions& options) {
    if (!options.depth || *options.depth == result.pages.front().format.sample) return {};
    return {depthStep(*options.depth)};
}

QString quoted(QString word) {
    static const QRegularExpression plain(R"(\A[A-Za-z0-9_./:=,+-]+\z)");
    return plain.match(word).hasMatch() ? word : "'" + word.replace("'", R"('\'')") + "'";
}

QString programName() {
    const QFileInfo program(QCoreApplication::applicationDirPath() + "/warplight");
    return program == QFileInfo(QStandardPaths::findExecutable("warplight")) ? "warplight" : program.filePath();
}

}  // namespace

Image Snapshot::resultImage(const Job& job) const {
    if (!result.empty()) return result.toHost();
    return runRecipe(recipe, opened->document.pages[page].image, chooseBackend(backend), job).result;
}

fs::path suggestExportPath(const Snapshot& snapshot) {
    const Opened& opened = *snapshot.opened;
    const Sample sample = snapshot.result.empty() ? opened.document.pages[snapshot.page].image.format().sample
                                                  : snapshot.result.format().sample;
    const std::string_view extension = traitsOf(defaultOutputFormat(opened.document.format, sample)).extensions.front();
    const fs::path source =
        opened.path.empty() ? fs::absolute(pathOf(opened.name.toLower().replace(' ', '-'))) : opened.path;
    for (int number = 1;; ++number) {
        const std::string suffix = number == 1 ? "-filtered" : "-filtered-" + std::to_string(number);
        fs::path path = source.parent_path() / (source.stem().string() + suffix).append(extension);
        if (!QFileInfo::exists(textOf(path))) return path;
    }
}

WritePlan planExport(const Snapshot& snapshot, const ExportOptions& options) {
    const Header result = resultHeader(snapshot, options.allPages);
    return planWrite(headerAfter(depthConversion(result, options), result), options.path, options.write);
}

WritePlan exportResult(const Snapshot& snapshot, const ExportOptions& options, const Job& job) {
    const Header result = resultHeader(snapshot, options.allPages);
    const auto count = static_cast<int>(result.pages.size());
    Document document{.format = result.format};
    for (int index = 0; index < count; ++index) {
        Snapshot page = snapshot;
        if (options.allPages && index != snapshot.page) {
            page.page = index;
            page.result = {};
        }
        document.pages.push_back({page.resultImage(job.part(0, 2).part(index, count)), result.pages[index].metadata});
    }
    document = runRecipe(depthConversion(result, options), std::move(document), {}, {job.stop}).result;
    return writeDocument(document, options.path, options.write, job.part(1, 2));
}

QString commandLineOf(const Snapshot& snapshot) {
    const bool hasFile = !snapshot.opened->path.empty();
    QStringList words = {programName(), "apply", hasFile ? textOf(snapshot.opened->path) : "input.png",
                         hasFile ? textOf(suggestExportPath(snapshot)) : "output.png"};
    for (const Step& step : snapshot.recipe)
        if (!step.bypassed) words << "-f" << QString::fromStdString(formatStep(step));
    for (QString& word : words) word = quoted(word);
    return words.join(' ');
}

}  // namespace warplight::ui
