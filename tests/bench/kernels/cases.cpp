#include "tests/bench/kernels/cases.h"

#include <algorithm>
#include <array>
#include <format>
#include <utility>

#include "app/engine/step_text.h"
#include "app/filters/catalog.h"
#include "tests/support/images.h"
#include "tests/support/steps.h"

namespace warplight::bench {
namespace {

constexpr Format kGrey8{6000, 4000, 1, Sample::U8};
constexpr Format kRgb8 = kGrey8.withChannels(3);

std::string randomConvolution(int side) {
    return "convolve:kernel=" + formatValue(Kernel{}, test::randomKernel(side, side));
}

/// A step, and how it is shown where that is shorter.
struct Subject {
    std::string step;
    std::string label = step;
    int side = 0;  ///< Of its window, roughly.
};

Case caseOf(const Subject& subject, const Format& format, Picture picture = Picture::Photograph) {
    constexpr std::array kPictures = {"", " noise", " flat"};
    return {.name = std::format("{} {}{}", subject.label, test::describe(format),
                                kPictures.at(std::to_underlying(picture))),
            .step = subject.step,
            .format = format,
            .picture = picture};
}

Subject typicalUse(const Filter& filter) {
    return {filter.id == "crop" ? "crop:x=101,y=51" : formatStep(test::typicalStep(filter))};
}

/// The filter with ever wider windows.
std::vector<Subject> widening(const Filter& filter) {
    std::vector<Subject> subjects;
    for (const int radius : {1, 2, 3, 4, 5, 7, 8, 9, 12, 16, 17, 25, 31, 33, 64, 150, 750}) {
        const int side = 2 * radius + 1;
        for (const Parameter& parameter : filter.parameters) {
            if (const auto* kernel = std::get_if<Kernel>(&parameter); kernel && side <= kernel->largestSide)
                subjects.push_back({randomConvolution(side), std::format("convolve {0}x{0}", side), side});
            const auto* number = std::get_if<Number>(&parameter);
            if (number == nullptr || number->key != (Step(filter).values.has("radius") ? "radius" : "sigma")) continue;
            const double value = number->key == "radius" ? radius : radius / 3.;
            if (value < number->range.least || value > number->range.most) break;
            subjects.push_back({.step = std::format("{}:{}={:.3g}", filter.id, number->key, value), .side = side});
            break;
        }
    }
    return subjects;
}

/// The filter with each option that is not a default.
std::vector<Subject> otherChoices(const Filter& filter) {
    std::vector<Subject> subjects;
    for (const Parameter& parameter : filter.parameters)
        if (const auto* choice = std::get_if<Choice>(&parameter))
            for (const std::string_view option : std::span(choice->options).subspan(1))
                subjects.push_back({std::format("{}:{}={}", filter.id, choice->key, option)});
    return subjects;
}

void sweep(const Filter& filter, std::vector<Case>& cases) {
    constexpr Format kGrey = kGrey8.withSize(4000, 3000);
    constexpr Format kRgb = kGrey.withChannels(3);
    const Subject typical = typicalUse(filter);
    const auto add = [&](Case added, const std::optional<Bound>& bound = {}) {
        added.leastSpeedUp = 1;
        added.bound = bound;
        if (!std::ranges::contains(cases, added.name, &Case::name)) cases.push_back(added);
    };
    const auto atMost = [&](double factor, const Format& format, const char* fault) {
        return Bound{caseOf(typical, format).name, factor, fault};
    };

    for (const Format& format : {kGrey, kRgb}) {
        add(caseOf(typical, format));
        for (const Sample sample : {Sample::U16, Sample::F32})
            add(caseOf(typical, format.with(sample)), atMost(10. * bytesOf(sample), format, "slow for its bytes"));
        add(caseOf(typical, format.withSize(4001, 2999)), atMost(2, format, "the odd size doubles the time"));
    }
    for (const Format& format : {kGrey.withChannels(4), kRgb.withSize(1920, 1080), kRgb.withSize(512, 512)})
        add(caseOf(typical, format));
    for (const Format& format : {kRgb, kGrey.with(Sample::U16)})
        for (const Picture picture : {Picture::Noise, Picture::Flat})
            add(caseOf(typical, format, picture), atMost(2, format, "the content doubles the time"));
    for (const Subject& subject : otherChoices(filter)) add(caseOf(subject, kRgb));

    // A cliff is a step that both doubles the time and outgrows the window's area.
    const std::vector<Subject> subjects = widening(filter);
    for (const Format& format : {kGrey, kGrey.with(Sample::U16)}) {
        std::optional<Bound> bound;
        for (std::size_t index = 0; index < subjects.size(); ++index) {
            if (index > 0) {
                const double growth = static_cast<double>(subjects[index].side) / subjects[index - 1].side;
                bound = {caseOf(subjects[index - 1], format).name, std::max(2., growth * growth), "a cliff"};
            }
            add(caseOf(subjects[index], format), bound);
        }
    }
}

}  // namespace

std::vector<Case> targetCases() {
    const auto overNpp = [](const char* name, const std::string& step, const Format& format, double speedUp,
                            Work work = Work::Step) {
        return Case{.name = name, .step = step, .format = format, .work = work, .leastSpeedUp = speedUp};
    };
    const auto withinCopies = [](const char* name, const char* step, const Format& format, double copies) {
        return Case{.name = name, .step = step, .format = format, .mostCopies = copies};
    };
    return {
        overNpp("Gaussian sigma 1, RGB8", "gaussian:sigma=1", kRgb8, 4),
        overNpp("Gaussian sigma 3, RGB8", "gaussian:sigma=3", kRgb8, 8),
        overNpp("Gaussian sigma 10, RGB8", "gaussian:sigma=10", kRgb8, 10),
        overNpp("Gaussian sigma 3, grey16", "gaussian:sigma=3", kGrey8.with(Sample::U16), 5),
        overNpp("Gaussian sigma 3, grey float", "gaussian:sigma=3", kGrey8.with(Sample::F32), 5),
        overNpp("Convolution 3x3, RGB8", randomConvolution(3), kRgb8, 2),
        overNpp("Convolution 7x7, RGB8", randomConvolution(7), kRgb8, 5),
        overNpp("Convolution 15x15, RGB8", randomConvolution(15), kRgb8, 5),
        overNpp("Sobel x, RGB8", "sobel:direction=x", kRgb8, 2),
        overNpp("Equalize, grey8", "equalize", kGrey8, 2),
        overNpp("Integral, grey8", "integral", kGrey8, 8, Work::IntegralTable),
        overNpp("Median 3x3, grey8", "median:radius=1", kGrey8, 4),
        overNpp("Median 5x5, grey8", "median:radius=2", kGrey8, 4),
        overNpp("Median 15x15, grey8", "median:radius=7", kGrey8, 15),
        overNpp("Bilateral 9x9, RGB8", "bilateral:radius=4", kRgb8, 4),
        overNpp("Dilate 15x15, RGB8", "morphology:op=dilate,radius=7", kRgb8, 5),
        overNpp("Box 5x5, RGB8", "box:radius=2", kRgb8, 4),
        overNpp("Box 101x101, RGB8", "box:radius=50", kRgb8, 15),
        withinCopies("CLAHE, grey8", "clahe", kGrey8, 4),
        withinCopies("Sauvola radius 25, grey8", "local-threshold:method=sauvola,radius=25", kGrey8, 10),
        withinCopies("Unsharp sigma 2, RGB8", "unsharp:sigma=2", kRgb8, 3),
        {.name = "Converting to planes, RGB8", .format = kRgb8, .work = Work::ToPlanes},
    };
}

std::vector<Case> sweepCases() {
    std::vector<Case> cases;
    for (const Filter& filter : catalog()) sweep(filter, cases);
    return cases;
}

std::vector<Case> cpuCases() {
    std::vector<Case> cases = targetCases();
    std::erase_if(cases, [](const Case& one) { return one.work != Work::Step; });
    for (const Filter& filter : catalog())
        for (const Format& format : {kRgb8, kGrey8.with(Sample::U16)})
            cases.push_back(caseOf(typicalUse(filter), format.withSize(4000, 3000)));
    for (Case& one : cases) {
        one.leastSpeedUp = 1;
        one.mostCopies.reset();
    }
    return cases;
}

}  // namespace warplight::bench
