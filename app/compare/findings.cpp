#include "app/compare/findings.h"

#include <algorithm>
#include <format>

#include "app/compare/units.h"
#include "app/text.h"

namespace warplight {
namespace {

std::string speedOfGpu(const Comparison& comparison) {
    // On a small image, waking the threads can cost more than they save.
    const Timing one = comparison.oneThread();
    const bool oneIsBest = one.runs > 0 && one.median < comparison.allThreads().median;
    const double cpu = oneIsBest ? one.median : comparison.allThreads().median;
    const std::string how = oneIsBest ? " on one thread" : "";
    const double withTransfers = cpu / comparison.withTransfers().median;
    const double alone = cpu / comparison.kernels().median;
    if (isTie(withTransfers))
        return std::format(
            "It is a tie: with transfers the GPU is about as fast as the CPU{}, and its kernels alone are {} as fast.",
            how, formatRatio(alone));
    if (withTransfers > 1)
        return std::format(
            "The GPU wins: with transfers it is {} as fast as the CPU{}, and its kernels alone are {} as fast.",
            formatRatio(withTransfers), how, formatRatio(alone));
    return std::format("The CPU wins: it is {} as fast{} as the GPU with transfers, {}.",
                       formatRatio(1 / withTransfers), how,
                       alone > 1 ? "although the kernels alone beat it by " + formatRatio(alone)
                                 : "and " + formatRatio(1 / alone) + " as fast as the kernels alone");
}

std::string speedOfThreads(const Comparison& comparison) {
    if (comparison.threads == 1) return "There is only one CPU thread, so both sides are the same.";
    const double speedUp = comparison.oneThread().median / comparison.allThreads().median;
    if (isTie(speedUp)) return std::format("{} threads are about as fast as one.", comparison.threads);
    return speedUp > 1 ? std::format("{} threads are {} as fast as one.", comparison.threads, formatRatio(speedUp))
                       : std::format("One thread wins: it is {} as fast as {}.", formatRatio(1 / speedUp),
                                     formatThreads(comparison.threads));
}

std::string disagreement(const Comparison& comparison) {
    std::vector<std::string> faults;
    for (const StepFigures& step : comparison.steps) {
        const Difference& difference = step.difference;
        if (difference.tolerable) continue;
        faults.push_back(std::format("step {} ({}) by {} at ({}, {}), where {} is allowed", step.index + 1,
                                     shortened(step.text), formatSample(difference.largest), difference.where.x,
                                     difference.where.y, formatSample(difference.allowed)));
    }
    return std::format("The results differ beyond tolerance: {}.", join(faults, "; "));
}

/// The names say who wins, such as "the GPU wins".
std::string describe(const Sweep& sweep, const Lead& lead, std::string challenger, std::string baseline) {
    const std::string subject = sweep.isOverSize() ? "size" : sweep.target;
    if (lead.tie) challenger = baseline = "it is a tie";
    if (!lead.challenger) std::swap(challenger, baseline);
    if (!lead.since)
        return std::format("{} at every {} tried, from {} to {}", challenger, subject,
                           sweep.placeOf(sweep.points.front().x), sweep.placeOf(sweep.points.back().x));
    return std::format("{} from {}about {} upward; below that {}", challenger,
                       sweep.isOverSize() ? "" : "a " + subject + " of ", sweep.placeOf(roundToDigits(*lead.since, 2)),
                       lead.changes == 1 ? baseline : "the lead changes back and forth");
}

}  // namespace

Sides::Sides(bool hasGpu, int threads)
    : baseline("CPU, " + formatThreads(hasGpu ? threads : 1)),
      challenger(hasGpu ? "GPU with transfers" : "CPU, " + formatThreads(threads)) {}

Sides::Sides(const Sweep& sweep) : Sides(sweep.hasGpu, sweep.threads) {
    if (sweep.hasGpu) baseline = "CPU at its best";
}

std::string summaryOf(const Difference& difference) {
    if (difference.identical()) return "identical";
    const double share = static_cast<double>(difference.differing) / static_cast<double>(difference.pixels);
    return std::format("up to {} in {} of pixels, PSNR {:.0f} dB", formatSample(difference.largest), formatShare(share),
                       difference.psnr);
}

std::string speedOf(const Comparison& comparison) {
    return comparison.hasGpu() ? speedOfGpu(comparison) : speedOfThreads(comparison);
}

std::string agreementOf(const Comparison& comparison) {
    const bool identical = std::ranges::all_of(comparison.steps, &Difference::identical, &StepFigures::difference);
    if (identical && comparison.endToEnd.identical()) return "The results are identical, step by step and end to end.";
    return std::format(
        "{} End to end: {}.",
        comparison.agrees() ? "On the same input, each step is within its tolerance." : disagreement(comparison),
        summaryOf(comparison.endToEnd));
}

std::vector<std::string> findingsOf(const Comparison& comparison) {
    if (comparison.steps.empty()) return {"The recipe has no steps, so there is nothing to compare."};
    std::vector<std::string> findings = {speedOf(comparison), agreementOf(comparison)};
    if (!comparison.agrees()) std::ranges::reverse(findings);
    return findings;
}

std::vector<std::string> findingsOf(const Sweep& sweep) {
    if (!sweep.hasGpu)
        return {std::format("On the CPU, {}.", describe(sweep, sweep.lead(), "all threads win", "one thread wins"))};
    return {std::format("With transfers, {}.", describe(sweep, sweep.lead(), "the GPU wins", "the CPU wins")),
            std::format("For the kernels alone, {}.",
                        describe(sweep, sweep.leadOfKernels(), "the GPU wins", "the CPU wins"))};
}

std::vector<std::string> findingsOf(const WholeJob& job) {
    const Amdahl law = job.prediction();
    const std::string faster = job.hasGpu ? "the GPU, with transfers, does it" : "all threads do it";
    const std::string limit = job.hasGpu ? "infinitely fast kernels" : "infinitely many threads";
    std::vector<std::string> findings;
    if (law.partSpeedUp > 1) {
        findings.push_back(std::format(
            "Filtering is {} of this job and {} {} as fast, so the whole job runs {} as fast (predicted: {}), and even "
            "{} would reach only {}.",
            formatShare(law.share), faster, formatRatio(law.partSpeedUp), formatRatio(job.measuredSpeedUp()),
            formatRatio(law.predicted), limit, formatRatio(law.ceiling)));
    } else {
        findings.push_back(std::format(
            "{}: filtering is {} of this job and {} only {} as fast, so the whole job runs {} as fast "
            "(predicted: {}), and {} would reach {}.",
            isTie(law.partSpeedUp) ? "It is a tie"
            : job.hasGpu           ? "The CPU wins"
                                   : "One thread wins",
            formatShare(law.share), faster, formatRatio(law.partSpeedUp), formatRatio(job.measuredSpeedUp()),
            formatRatio(law.predicted), limit, formatRatio(law.ceiling)));
    }
    if (const auto serial = fitSerialFraction(job.scaling))
        findings.push_back(
            std::format("The CPU filters {} as fast on {} threads as on one, as if {} of it were serial.",
                        formatRatio(job.scaling.front().seconds / job.scaling.back().seconds), job.threads(),
                        formatShare(*serial)));
    return findings;
}

}  // namespace warplight
