#include <limits>
#include <semaphore>

#include <opencv2/core.hpp>

#include "app/engine/run.h"
#include "app/engine/step_text.h"
#include "app/filters/catalog.h"
#include "app/image/sample.h"
#include "app/text.h"
#include "tests/support/backends.h"
#include "tests/support/images.h"
#include "ui/window/model/pipeline.h"
#include "ui/window/model/recipe_model.h"
#include "ui/window/model/worker.h"
#include "ui/window/recipe/filter_search.h"
#include "ui/window/recipe/slider_stops.h"

namespace warplight::test {

class ModelsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cleanup() { gpu::setMemoryLimit(std::numeric_limits<std::size_t>::max()); }

    void onlyTheNewestRequestWaits() {
        for (const bool replaces : {false, true}) {
            std::binary_semaphore started(0);
            std::binary_semaphore mayEnd(0);
            QList<int> delivered;
            ui::Worker worker;
            worker.follow([&](const Job&) {
                started.release();
                mayEnd.acquire();
                return [&] { delivered << 0; };
            });
            started.acquire();
            for (int number = 1; number <= 3; ++number)
                (worker.*(replaces ? &ui::Worker::replace : &ui::Worker::follow))(
                    [&, number](const Job&) { return [&, number] { delivered << number; }; });
            mayEnd.release();
            QTRY_VERIFY(!worker.busy());
            QCOMPARE(delivered, replaces ? QList{3} : QList({0, 3}));
        }
    }

    void aChangeRerunsFromItsStep_data() { addBackendRows(); }
    void aChangeRerunsFromItsStep() {
        QFETCH(const bool, usesGpu);
        if (usesGpu) REQUIRE_GPU();
        const BackendOptions backend{usesGpu ? Backend::Cuda : Backend::Cpu};
        const ui::Picture source(noise({33, 17, 3}));
        ui::Pipeline pipeline;
        const auto idAfter = [&](const Recipe& recipe) { return pipeline.run(source, recipe, backend).result.id(); };
        const Step invert = parseStep("invert");
        const std::uint64_t first = idAfter({invert});
        const std::uint64_t second = idAfter({invert, parseStep("gaussian")});
        QCOMPARE(idAfter({invert}), first);
        QCOMPARE(idAfter({invert, parseStep("gaussian")}), second);
        QCOMPARE_NE(idAfter({invert, parseStep("gaussian:sigma=1")}), second);
        QCOMPARE(idAfter({invert}), first);

        cv::RNG random(5);
        Recipe recipe(4, invert);
        for (int edit = 0; edit < 20; ++edit) {
            Step& step = recipe[random.uniform(0, 4)];
            step = parseStep(random.uniform(0, 3) == 0 ? "invert"
                                                       : "gaussian:sigma=" + std::to_string(random.uniform(1, 3)));
            step.bypassed = random.uniform(0, 4) == 0;
            const Recipe viewed(recipe.begin(), recipe.begin() + random.uniform(0, 5));
            COMPARE_IMAGES(pipeline.run(source, viewed, backend).result.toHost(), runOnCpu(viewed, source.toHost()),
                           kExact, std::to_string(edit));
        }
    }

    void keptStepsGoFirstWhenGpuMemoryIsShort() {
        REQUIRE_GPU();
        const ui::Picture source(noise({128, 64, 1}));
        const Recipe recipe(7, parseStep("invert"));
        for (const int images : {4, 1}) {
            gpu::setMemoryLimit(gpu::memoryInUse() + images * source.format().bytes());
            const ui::Pipeline::Run run = ui::Pipeline().run(source, recipe, {});
            QCOMPARE(run.ranOn.device != nullptr, images == 4);
            QCOMPARE(run.ranOn.whyCpu.empty(), images == 4);
            cleanup();
            COMPARE_IMAGES(run.result.toHost(), onCpu("invert", source.toHost()), kExact, "result");
        }
    }

    void anEditBeyondTheViewedStepIsShown() {
        ui::RecipeModel model;
        model.replace({parseStep("gaussian"), parseStep("gaussian")}, "");
        model.viewAfter(0);
        model.setValue(0, "sigma", 5.);
        QCOMPARE(model.viewedRecipe().size(), 1U);
        model.setValue(1, "sigma", 5.);
        QCOMPARE(model.viewedRecipe().size(), 2U);
    }

    void slidersStopAtRoundValuesInRange() {
        const std::vector<double> wide = ui::sliderStops({.range = {0.1, 1000}});
        QCOMPARE(wide[wide.size() / 2], 10.);
        QCOMPARE(ui::sliderStops({.range = {1, 4}, .whole = true}), (std::vector<double>{1, 2, 3, 4}));
        for (const Filter& filter : catalog()) {
            for (const Parameter& parameter : filter.parameters) {
                if (!std::holds_alternative<Number>(parameter)) continue;
                for (const double stop : ui::sliderStops(std::get<Number>(parameter))) {
                    QVERIFY2(formatNumber(stop).size() <= 7, formatNumber(stop).c_str());
                    QVERIFY(parseValue(parameter, formatNumber(stop)) == Value(stop));
                }
            }
        }
    }

    void searchFindsEveryFilterByItsName() {
        for (const Filter& filter : catalog())
            QCOMPARE(ui::searchFilters(QString::fromUtf8(filter.id).toUpper()).front(), &filter);
        QCOMPARE(ui::searchFilters(" ").size(), catalog().size());
        QVERIFY(ui::searchFilters("no such words").empty());
    }

    void sampleIsTheSameEveryTime() {
        for (const cv::Size size : {cv::Size(16, 16), {300, 200}})
            COMPARE_IMAGES(sampleImage(size), sampleImage(size), kExact, "sample");
    }
};

WARPLIGHT_SUITE(ModelsTest)

}  // namespace warplight::test

#include "models_test.moc"
