#include "app/compare/sweep.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <set>

#include <opencv2/core.hpp>

#include "app/compare/clocks.h"
#include "app/compare/units.h"
#include "app/engine/step_text.h"
#include "app/error.h"
#include "app/text.h"
#include "gpu/runtime/error.h"

namespace warplight {
namespace {

std::set<double> spreadOver(Range range, bool whole) {
    constexpr int kIntervals = 8;
    const double first = range.least != 0 ? range.least : whole ? 1 : range.most / 100;
    std::set<double> values = {first, range.most};
    for (int index = 1; index < kIntervals; ++index) {
        const double share = static_cast<double>(index) / kIntervals;
        const double value =
            first > 0 ? first * std::pow(range.most / first, share) : std::lerp(first, range.most, share);
        values.insert(std::clamp(whole ? std::round(value) : roundToDigits(value, 2), first, range.most));
    }
    return values;
}

/// Empty for a parameter that is not numeric.
std::set<double> valuesOf(const Parameter& parameter) {
    if (const auto* number = std::get_if<Number>(&parameter))
        return spreadOver(number->slider.value_or(number->range), number->whole);
    if (const auto* grid = std::get_if<GridSize>(&parameter))
        return spreadOver({1, static_cast<double>(grid->most)}, true);
    std::set<double> values;
    if (const auto* choice = std::get_if<Choice>(&parameter))
        for (const std::string_view option : choice->options)
            if (const auto value = parseNumber(option)) values.insert(*value);
    return values.size() > 1 ? values : std::set<double>{};
}

struct Knob {
    std::size_t step;
    const Parameter* parameter;
    std::string byNumber;
    std::string name;
};

std::vector<Knob> knobsOf(const Recipe& recipe) {
    std::vector<Knob> knobs;
    for (std::size_t index = 0; index < recipe.size(); ++index) {
        const Filter* filter = recipe[index].filter;
        const bool unique = std::ranges::count(recipe, filter, &Step::filter) == 1;
        for (const Parameter& parameter : filter->parameters) {
            if (recipe[index].bypassed || valuesOf(parameter).empty()) continue;
            const std::string byNumber = std::format("{}.{}", index + 1, keyOf(parameter));
            knobs.push_back(
                {index, &parameter, byNumber, unique ? std::format("{}.{}", filter->id, keyOf(parameter)) : byNumber});
        }
    }
    return knobs;
}

/// None for the size.
std::optional<Knob> findKnob(const Recipe& recipe, std::string_view target) {
    if (!hasWork(recipe)) throw UsageError("there is no step to sweep; add one, such as -f gaussian:sigma=3");
    const std::string wanted = lowerCase(trim(target));
    if (wanted == kSizeTarget) return {};
    for (const Knob& knob : knobsOf(recipe))
        if (wanted == knob.name || wanted == knob.byNumber) return knob;
    throw UsageError(std::format("cannot sweep '{}'; this recipe allows {}", target, join(sweepTargets(recipe), ", ")));
}

/// About two for each power of ten, and the source's own.
std::set<double> pixelCounts(const Format& source) {
    const auto own = static_cast<double>(source.pixels());
    std::set<double> counts = {own};
    for (const double count : {1e3, 3e3, 1e4, 3e4, 1e5, 3e5, 1e6, 3e6, 1e7, 3e7})
        if (std::max(count / own, own / count) > 1.4) counts.insert(count);
    return counts;
}

Image withPixelCount(const Image& source, double pixels) {
    const cv::Size own = source.pixels.size();
    const double scale = std::sqrt(pixels / static_cast<double>(source.format().pixels()));
    const int height = std::clamp(cvRound(own.height * scale), 1, cvRound(pixels));
    const cv::Size size(std::max(cvRound(pixels / height), 1), height);
    if (size == own) return source;

    const cv::Size kept(std::min(size.width, own.width), std::min(size.height, own.height));
    cv::Mat resized;
    cv::copyMakeBorder(source.pixels(cv::Rect(cv::Point(own - kept) / 2, kept)), resized, 0, size.height - kept.height,
                       0, size.width - kept.width, cv::BORDER_REFLECT | cv::BORDER_ISOLATED);
    return {resized, source.content};
}

Recipe withValue(Recipe recipe, const Knob& knob, double value) {
    Step& step = recipe[knob.step];
    setParameter(step, keyOf(*knob.parameter), formatNumber(value));
    if (step.filter->check != nullptr) step.filter->check(step.values);
    return recipe;
}

SweepPoint timeBothSides(const Recipe& recipe, const Image& source, std::optional<GpuClock>& gpu, const Effort& effort,
                         const Job& job) {
    const Timing allThreads = timeOnCpu(recipe, source, cv::getNumThreads(), effort, job.part(0, 2)).timing;
    const auto timeOneThread = [&] { return timeOnCpu(recipe, source, 1, effort, job.part(1, 2)).timing; };
    if (!gpu) return {.baseline = timeOneThread(), .challenger = allThreads};

    // Where the crossover lies, waking the threads can cost more than they save.
    constexpr double kSurelyWorthThreads = 2e-3;
    const Timing cpu = allThreads.median < kSurelyWorthThreads
                           ? std::ranges::min(allThreads, timeOneThread(), {}, &Timing::median)
                           : allThreads;
    const auto [upload, uploaded] = gpu->timeUpload(source, {job.stop});
    const auto [kernels, result] = gpu->timeKernels(recipe, uploaded, {job.stop});
    const Timing download = gpu->timeDownload(result, {job.stop}).timing;
    return {.baseline = cpu, .challenger = upload + kernels + download, .kernels = kernels};
}

Lead leadOf(const std::vector<SweepPoint>& points, Timing SweepPoint::* challenger) {
    std::vector<Heat> heats;
    heats.reserve(points.size());
    for (const SweepPoint& point : points)
        heats.push_back({point.x, point.baseline.median, (point.*challenger).median});
    return findLead(heats);
}

}  // namespace

bool Sweep::isOverSize() const { return target == kSizeTarget; }

std::string Sweep::placeOf(double x) const { return isOverSize() ? formatPixels(x) : formatFigure(x); }

Lead Sweep::lead() const { return leadOf(points, &SweepPoint::challenger); }

Lead Sweep::leadOfKernels() const { return leadOf(points, &SweepPoint::kernels); }

std::vector<std::string> sweepTargets(const Recipe& recipe) {
    std::vector<std::string> targets = {std::string(kSizeTarget)};
    for (const Knob& knob : knobsOf(recipe)) targets.push_back(knob.name);
    return targets;
}

void checkSweepTarget(const Recipe& recipe, std::string_view target) { findKnob(recipe, target); }

Sweep sweep(const Task& task, std::string_view target, const Effort& effort, const Job& job) {
    const std::optional<Knob> knob = findKnob(task.recipe, target);
    const std::set<double> values = knob ? valuesOf(*knob->parameter) : pixelCounts(task.source.format());
    const auto ownPixels = static_cast<double>(task.source.format().pixels());
    std::optional<GpuClock> gpu;
    if (task.device != nullptr) gpu.emplace(*task.device, effort);

    Sweep found{knob ? knob->name : std::string(kSizeTarget), cv::getNumThreads(), gpu.has_value()};
    std::string refusal;
    for (int index = 0; const double x : values) {
        const Job part = job.part(index++, static_cast<int>(values.size()));
        try {
            SweepPoint point = knob ? timeBothSides(withValue(task.recipe, *knob, x), task.source, gpu, effort, part)
                                    : timeBothSides(task.recipe, withPixelCount(task.source, x), gpu, effort, part);
            point.x = x;
            found.points.push_back(point);
            // Larger sizes than the user's own are worth showing only while they are quick.
            if (!knob && x >= ownPixels && std::max(point.baseline.median, point.challenger.median) > effort.seconds)
                break;
        } catch (const Error& error) {
            refusal = error.what();
        } catch (const gpu::OutOfMemory& error) {
            refusal = error.what();
        }
    }
    if (found.points.empty()) throw Error(refusal);
    job.report(1);
    return found;
}

}  // namespace warplight
