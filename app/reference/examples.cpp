#include "app/reference/examples.h"

#include <array>

#include "app/engine/presets.h"
#include "app/engine/run.h"
#include "app/engine/step_text.h"
#include "app/files/write.h"
#include "app/filters/catalog.h"
#include "app/image/sample.h"

namespace warplight {
namespace {

constexpr int kWidth = 360;
constexpr int kHeight = 240;
constexpr int kQuality = 86;

/// What a picture shows of the sample.
struct Subject {
    std::string_view name;
    int left = 0;
    int top = 0;
    int width = 0;  ///< Without one, all of it.
};

constexpr Subject kWhole{"whole"};
constexpr Subject kTree{"tree", 60, 420, kWidth};
constexpr Subject kShore{"shore", 1200, 600, kWidth};
constexpr Subject kText{"text", 1330, 920, 540};

struct Staging {
    std::string_view step;  ///< Or a preset's id.
    const Subject* subject = &kWhole;
};

/// For those whose defaults would show little on the whole sample.
constexpr auto kStagings = std::to_array<Staging>({
    {"gaussian", &kTree},
    {"box", &kTree},
    {"unsharp", &kTree},
    {"sobel", &kTree},
    {"laplacian", &kText},
    {"dog", &kText},
    {"convolve:kernel=emboss", &kText},
    {"levels:black=0.15,white=0.9,gamma=0.8"},
    {"local-threshold", &kTree},
    {"deviation", &kTree},
    {"guided", &kShore},
    {"median", &kShore},
    {"bilateral", &kShore},
    {"morphology:op=top-hat,radius=5", &kText},
    {"resize", &kTree},
    {"crop:x=90,y=40,width=200,height=160", &kTree},
    {"rotate:angle=180"},
    {"scan", &kTree},
    {"web", &kTree},
    {"denoise", &kShore},
    {"edges", &kTree},
});

Staging stagingOf(std::string_view id) {
    for (const Staging& staging : kStagings)
        if (staging.step.substr(0, staging.step.find(':')) == id) return staging;
    return {id};
}

std::string fileOf(const Subject& subject) { return "sample-" + std::string(subject.name) + ".webp"; }

Image viewOf(const Image& sample, const Subject& subject) {
    if (subject.width == 0) return sample;
    return makeImage(
        sample.pixels({subject.left, subject.top, subject.width, subject.width * kHeight / kWidth}).clone());
}

void writePicture(const Image& image, const std::filesystem::path& path, bool overwrite) {
    const std::string side = std::to_string(kWidth);
    const Recipe forThePage{parseStep("resize:mode=shrink,width=" + side + ",height=" + side), parseStep("depth:to=8")};
    writeDocument({.pages = {{runOnCpu(forThePage, image)}}}, path, {.quality = kQuality, .overwrite = overwrite});
}

}  // namespace

Example exampleOf(std::string_view id) {
    const Staging staging = stagingOf(id);
    return {isPreset(id) ? findPreset(id).recipe() : Recipe{parseStep(staging.step)}, fileOf(*staging.subject),
            std::string(id) + ".webp"};
}

void writeExamples(const std::filesystem::path& folder, bool overwrite) {
    const Image sample = sampleImage();
    for (const Subject& subject : {kWhole, kTree, kShore, kText})
        writePicture(viewOf(sample, subject), folder / fileOf(subject), overwrite);

    const auto writeExample = [&](std::string_view id) {
        const Example example = exampleOf(id);
        writePicture(runOnCpu(example.recipe, viewOf(sample, *stagingOf(id).subject)), folder / example.after,
                     overwrite);
    };
    for (const Filter& filter : catalog()) writeExample(filter.id);
    for (const Preset& preset : presets()) writeExample(preset.id);
}

}  // namespace warplight
