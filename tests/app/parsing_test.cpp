#include <QLocale>
#include <QScopeGuard>
#include <QStringEncoder>
#include <clocale>

#include "app/engine/recipe_file.h"
#include "app/engine/step_text.h"
#include "app/error.h"
#include "app/filters/catalog.h"
#include "app/filters/matrix_text.h"
#include "tests/support/messages.h"
#include "tests/support/program.h"

namespace warplight::test {

class ParsingTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

private Q_SLOTS:
    void pastedKernelsAreUnderstood_data() {
        QTest::addColumn<QString>("text");
        const auto row = [](const char* name, const char* text) { QTest::newRow(name) << text; };
        row("typed", "0 -0.5 0; 0.25 2 1");
        row("fractions", "0 -1/2 0; 1/4 2 1;");
        row("lines", "\n0 -.5 0\n\n2.5e-1 +2 1\n");
        row("typeset", "0 −0.5 0; 0.25\u00A02 1");
        row("spreadsheet", "0\t-0.5\t0\r\n0.25\t2\t1\r\n");
        row("quoted CSV", "\"0\",\"-0.5\",\"0\"\n\"0.25\",\"2\",\"1\"\n");
        row("German spreadsheet", "0\t-0,5\t0\r\n0,25\t2\t1\r\n");
        row("CSV", "0,-0.5,0\n0.25,2,1\n");
        row("German CSV", "0;-0,5;0\r\n0,25;2;1\r\n");
        row("list", "[[0,-0.5,0],[0.25,2,1]]");
        row("NumPy's print", "[[ 0.   -0.5   0.  ]\n [ 0.25  2.\n  1.  ]]");
        row("NumPy's repr", "array([[ 0.  , -0.5 ,  0.  ],\n       [ 0.25,  2.  ,  1.  ]], dtype=float32)");
        row("NumPy code", "k = np.array([[0, -2, 0], [1, 8, 4]], dtype=np.float32) / 4");
        row("MATLAB code", "h = 1 / 4 * [0 -2 0; 1 8 4];");
        row("MATLAB lines", "[0, -2, 0\n 1, 8, 4] ./ 4");
        row("MATLAB's print", "ans =\n\n         0   -0.5000         0\n    0.2500    2.0000    1.0000\n");
        row("MATLAB's factor", "h =\n\n   2.5e-01 *\n\n   0  -2   0\n   1   8   4\n");
        row("C", "{{0, -0.5, 0}, {0.25, 2, 1}}");
    }
    void pastedKernelsAreUnderstood() {
        QFETCH(const QString, text);
        QCOMPARE(formatMatrix(parseMatrix(text.toStdString())), "0 -0.5 0; 0.25 2 1");
        const Step step = parseStep("convolve:kernel=" + text.toStdString() + ",border=zero");
        QCOMPARE(formatMatrix(step.values.matrix("kernel")), "0 -0.5 0; 0.25 2 1");
        QVERIFY(step.values.is("border", "zero"));
    }

    void aWrongStepNamesItsFaultAndWhatIsAllowed_data() {
        QTest::addColumn<QString>("part");
        const auto row = [](const char* step, const char* part) { QTest::newRow(step) << part; };
        row("blurr", "unknown filter 'blurr'; the filters are gaussian");
        row("gaussian:sgima=2", "no parameter 'sgima'; it takes sigma");
        row("gaussian:3", "NAME=VALUE");
        row("gaussian:sigma=0", "sigma must be a number from 0.1 to 250, not '0'");
        row("gaussian:sigma=nan", "not 'nan'");
        row("gaussian:sigma=1/0", "not '1/0'");
        row("gaussian:sigma=", "not ''");
        row("gaussian:sigma=1,5", "write decimals with a point");
        row("gaussian:sigma=1,sigma=2", "sigma is given twice");
        row("gaussian:border=wrap", "one of mirror, clamp, zero");
        row("crop:x=1.5", "a whole number");
        row("convolve:kernel=1 2 3; 4 5; 6 7 8", "row 2 has 2 numbers, but row 1 has 3");
        row("convolve:kernel=[[1, 2], [3, 4], [5]]", "row 3 has 1");
        row("convolve:kernel=1 2; 3 x", "row 2: 'x'");
        row("convolve:kernel=1\t2\t3\n4\t\t6", "row 2 has an empty cell");
        row("convolve:kernel=0,25 0,5 0,25", "write decimals with a point");
        row("convolve:kernel=0,25;0,5;0,25", "write decimals with a point");
        row("convolve:kernel=0,25\n0,5\n0,25", "write decimals with a point");
        row("convolve:kernel=[1e9] * 1e9", "within ±1e9");
        row("convolve:kernel=shrapen", "sharpen");
    }
    void aWrongStepNamesItsFaultAndWhatIsAllowed() {
        QFETCH(const QString, part);
        QVERIFY_THROWS_EXCEPTION(UsageError, parseStep(QTest::currentDataTag()));
        VERIFY_CONTAINS(errorOf([] { parseStep(QTest::currentDataTag()); }), part);
    }

    void tooLargeAKernelIsRefused() {
        VERIFY_CONTAINS(errorOf([] { parseStep("convolve:kernel=" + QByteArray("1 ").repeated(64).toStdString()); }),
                        "63x63");
    }

    void caseAndSpacesDoNotMatter() {
        QVERIFY(parseStep(" Gaussian : Sigma = 3 , BORDER=Zero, ") == parseStep("gaussian:sigma=3,border=zero"));
    }

    void aGermanLocaleChangesNothing() {
        QLocale::setDefault(QLocale::German);
        std::setlocale(LC_NUMERIC, "de_DE.UTF-8");  // Where it is installed.
        const auto restore = qScopeGuard([] {
            QLocale::setDefault(QLocale::c());
            std::setlocale(LC_NUMERIC, "C");
        });
        const Step step = parseStep("gaussian:sigma=1.5");
        QCOMPARE(step.values.number("sigma"), 1.5);
        QCOMPARE(formatStep(step), "gaussian:sigma=1.5");
        QVERIFY(parseRecipe(formatRecipe({step})) == Recipe{step});
    }

    void everyFilterSurvivesBeingStored() {
        Recipe recipe = {parseStep("convolve:kernel=1/3 -2e-7; 5 0.1")};
        for (const Filter& filter : catalog()) recipe.emplace_back(filter);
        recipe.back().bypassed = true;
        writeRecipe(recipe, scratch_ / "all.json", false);
        QVERIFY(readRecipe(scratch_ / "all.json") == recipe);
    }

    void recipesAreReadAsEditorsSaveThem() {
        const Recipe expected = {parseStep("gaussian:sigma=3"), parseStep("convolve:kernel=1 2; 3 4")};
        const QString text =
            "{\r\n\"steps\": [{\"sigma\": 3, \"filter\": \"gaussian\"},\r\n// Größe\r\n"
            "{\"kernel\": [[1, 2], [3, 4]], \"filter\": \"convolve\"}], \"version\": 1}\r\n";
        for (const auto encoding : {QStringConverter::Utf8, QStringConverter::Utf16LE, QStringConverter::Utf16BE}) {
            const QByteArray bytes = QStringEncoder(encoding, QStringConverter::Flag::WriteBom).encode(text);
            QVERIFY(readRecipe(putFile(scratch_ / "saved.json", bytes)) == expected);
        }
    }

    void nothingInARecipeIsIgnored_data() {
        QTest::addColumn<QString>("part");
        const auto row = [](const char* json, const char* part) { QTest::newRow(json) << part; };
        row(R"({"version": 2, "steps": []})", "version 2 is unknown");
        row(R"({"steps": []})", "no version");
        row(R"({"version": 1})", "no list of steps");
        row(R"({"version": 1, "steps": [], "stpes": []})", "'stpes' is unknown");
        row(R"({"version": 1, "steps": [{"filter": "rotate"}, {"filter": "blurr"}]})",
            "step 2: unknown filter 'blurr'");
        row(R"({"version": 1, "steps": [{"filter": "gaussian", "radius": 1}]})", "no parameter 'radius'");
        row(R"({"version": 1, "steps": [{"filter": "gaussian", "sigma": 1, "sigma": 2}]})", "given twice");
        row(R"({"version": 1, "steps": [{"filter": "gaussian", "sigma": null}]})", "sigma must be");
        row(R"({"version": 1, "steps": ["gaussian"]})", "names no filter");
        row(R"({"version": 1, "steps": [{"filter": "gaussian", "sigma": 1,5}]})", "line 1");
        row("[[[[[[[[[[[[", "nested too deeply");
    }
    void nothingInARecipeIsIgnored() {
        QFETCH(const QString, part);
        const QString error = errorOf([&] { readRecipe(putFile(scratch_ / "wrong.json", QTest::currentDataTag())); });
        VERIFY_CONTAINS(error, "wrong.json: ");
        VERIFY_CONTAINS(error, part);
    }
};

WARPLIGHT_SUITE(ParsingTest)

}  // namespace warplight::test

#include "parsing_test.moc"
