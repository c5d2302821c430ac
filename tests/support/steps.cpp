#include "tests/support/steps.h"

#include <QTest>
#include <algorithm>
#include <cmath>

#include <opencv2/core.hpp>

#include "app/engine/step_text.h"
#include "app/error.h"
#include "app/filters/catalog.h"

namespace warplight::test {
namespace {

std::vector<Value> edgeValues(const Number& number) {
    std::vector<Value> values = {number.range.least, number.range.most};
    if (!number.word.empty()) values.emplace_back(std::string(number.word));
    if (!number.initial) values.emplace_back(std::round((number.range.least + number.range.most) * 50) / 100);
    if (!number.initial && number.whole) values.back() = std::min(number.range.least + 20, number.range.most - 1);
    return values;
}

std::vector<Value> edgeValues(const Toggle&) { return {false, true}; }

std::vector<Value> edgeValues(const Choice& choice) {
    std::vector<Value> values;
    values.reserve(choice.options.size());
    for (const std::string_view option : choice.options) values.emplace_back(std::string(option));
    return values;
}

std::vector<Value> edgeValues(const GridSize& size) {
    return {Grid{1, 1}, Grid{3, 7}, Grid{size.most, 1}, Grid{size.most, size.most}};
}

std::vector<Value> edgeValues(const Kernel& kernel) {
    const int most = kernel.largestSide;
    std::vector<Value> values = {randomKernel(1, 1), randomKernel(4, 2), randomKernel(most, 1), randomKernel(1, most),
                                 randomKernel(most, most)};
    for (const auto& [name, matrix] : kernel.named) values.emplace_back(matrix);
    return values;
}

std::vector<Value> edgeValuesOf(const Parameter& parameter) {
    return std::visit([](const auto& kind) { return edgeValues(kind); }, parameter);
}

Value randomValue(const Parameter& parameter, cv::RNG& random) {
    // Squaring favours small windows, where most of a kernel's paths are.
    const auto between = [&](double least, double most) {
        return std::lerp(least, most, std::pow(random.uniform(0., 1.), 2));
    };
    const auto side = [&](int most) { return static_cast<int>(std::lround(between(1, most))); };
    if (const auto* kernel = std::get_if<Kernel>(&parameter)) {
        const int width = side(kernel->largestSide);
        return randomKernel(width, side(kernel->largestSide));
    }
    if (const auto* size = std::get_if<GridSize>(&parameter)) return Grid{side(size->most), side(size->most)};
    if (const auto* number = std::get_if<Number>(&parameter)) {
        if (!number->word.empty() && random.uniform(0, 2) == 0) return std::string(number->word);
        const Range range = number->slider.value_or(number->range);
        const bool isAPlace = range.most - range.least > 2000;  // Which has to lie in a small image.
        const double value = between(range.least, isAPlace ? range.least + 150 : range.most);
        return number->whole ? std::round(value) : value;
    }
    const std::vector<Value> values = edgeValuesOf(parameter);
    return values[random.uniform(0, static_cast<int>(values.size()))];
}

}  // namespace

void addFilterRows() {
    QTest::addColumn<QByteArray>("id");
    for (const Filter& filter : catalog()) QTest::newRow(std::string(filter.id).c_str()) << QByteArray(filter.id);
}

const Filter& filterOfRow() {
    QFETCH(const QByteArray, id);
    return findFilter(id.toStdString());
}

Step typicalStep(const Filter& filter) {
    if (filter.id == "rotate") return parseStep("rotate:angle=90");
    if (filter.id == "levels") return parseStep("levels:black=0.1,white=0.9,gamma=1.2");
    return Step(filter);
}

std::vector<Step> edgeSteps(const Filter& filter) {
    std::vector<Step> steps = {typicalStep(filter)};
    for (const Parameter& parameter : filter.parameters) {
        for (const Value& value : edgeValuesOf(parameter)) {
            for (Step step : {Step(filter), typicalStep(filter)}) {
                step.values.set(keyOf(parameter), value);
                if (!std::ranges::contains(steps, step)) steps.push_back(step);
            }
        }
    }
    return steps;
}

Step randomStep(const Filter& filter, int seed) {
    cv::RNG random(0x9E3779B97F4A7C15ULL * (seed + 1));
    Step step(filter);
    for (const Parameter& parameter : filter.parameters)
        step.values.set(keyOf(parameter), randomValue(parameter, random));
    return step;
}

Matrix randomKernel(int width, int height) {
    cv::Mat_<double> weights(height, width);
    cv::RNG(width * 100 + height).fill(weights, cv::RNG::UNIFORM, width * height < 9 ? 0.1 : -0.25, 1);
    weights /= cv::sum(weights)[0];
    return {width, height, {weights.begin(), weights.end()}};
}

bool suits(const Step& step, const Image& source) {
    try {
        const std::size_t pixels = outputShape(step, {source.format(), source.content.levels}).format.pixels();
        return pixels <= std::max<std::size_t>(source.format().pixels(), 1'000'000);
    } catch (const Error&) {
        return false;
    }
}

}  // namespace warplight::test
