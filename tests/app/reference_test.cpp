#include "app/reference/reference.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include "app/engine/presets.h"
#include "app/engine/recipe_file.h"
#include "app/engine/step_text.h"
#include "app/filters/catalog.h"
#include "app/reference/examples.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

namespace warplight::test {
namespace {

constexpr const char* kRemedy = "The filter reference is stale. Run: ./run filters --docs docs --overwrite";

std::filesystem::path docsFolder() { return QFINDTESTDATA("../../docs").toStdString(); }

std::vector<std::string> allIds() {
    std::vector<std::string> ids;
    for (const Filter& filter : catalog()) ids.emplace_back(filter.id);
    for (const Preset& preset : presets()) ids.emplace_back(preset.id);
    return ids;
}

}  // namespace

class ReferenceTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theManualPageIsCurrent() {
        QVERIFY2(contentsOf(docsFolder() / "filters.md").toStdString() == catalogAsMarkdown(), kRemedy);
    }

    void theManualHasEachPictureAndStaysSmall() {
        for (const std::string& id : allIds())
            for (const Example example = exampleOf(id); const std::string& name : {example.before, example.after})
                QVERIFY2(std::filesystem::exists(docsFolder() / "filters" / name), kRemedy);
        std::uintmax_t bytes = 0;
        for (const auto& picture : std::filesystem::directory_iterator(docsFolder() / "filters"))
            bytes += picture.file_size();
        QCOMPARE_LT(bytes, 600'000U);
    }

    void anExistingPageIsReplacedOnlyOnRequest() {
        const Scratch folder;
        putFile(folder / "filters.md", "mine");
        QCOMPARE(runWarplight({"filters", "--docs", folder.path()}).exitCode, 1);
        QCOMPARE(contentsOf(folder / "filters.md"), "mine");
    }

    void theListNamesEverythingOnce() {
        const ProgramResult result = runWarplight({"filters"});
        QCOMPARE(result.exitCode, 0);
        for (const std::string& id : allIds()) QCOMPARE(result.output.count("\n  " + QByteArray(id.c_str()) + " "), 1);
        QVERIFY(result.output.contains("clip=2,tiles=8,channels=luma"));
    }

    void aNameIsExplainedOrRefused() {
        QVERIFY(runWarplight({"filters", "CLAHE"}).output.contains("N or COLUMNSxROWS, each from 1 to 64"));
        QVERIFY(runWarplight({"filters", "edges"}).output.contains("-f sobel"));
        const ProgramResult unknown = runWarplight({"filters", "sepia"});
        QCOMPARE(unknown.exitCode, 2);
        QVERIFY(unknown.errors.contains("'sepia'") && unknown.errors.contains("gaussian"));
    }

    void theJsonRebuildsEveryDefaultStepAndPreset() {
        const QJsonObject root = QJsonDocument::fromJson(runWarplight({"filters", "--json"}).output).object();
        QCOMPARE(root["filters"].toArray().size(), std::ssize(catalog()));
        for (const QJsonValue filter : root["filters"].toArray()) {
            QJsonObject step{{"filter", filter["id"]}};
            for (const QJsonValue parameter : filter["parameters"].toArray())
                step[parameter["key"].toString()] = parameter["default"];
            const QJsonDocument recipe(QJsonObject{{"version", 1}, {"steps", QJsonArray{step}}});
            QVERIFY(parseRecipe(recipe.toJson().toStdString()) ==
                    Recipe{parseStep(filter["id"].toString().toStdString())});
        }
        QCOMPARE(root["presets"].toArray().size(), std::ssize(presets()));
        for (const QJsonValue preset : root["presets"].toArray())
            QVERIFY(parseRecipe(QJsonDocument(preset["recipe"].toObject()).toJson().toStdString()) ==
                    findPreset(preset["id"].toString().toStdString()).recipe());
    }
};

WARPLIGHT_SUITE(ReferenceTest)

}  // namespace warplight::test

#include "reference_test.moc"
