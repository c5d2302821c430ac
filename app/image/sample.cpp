#include "app/image/sample.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include <opencv2/imgproc.hpp>

#include "app/image/bands.h"

// Positions and lengths are shares of the picture's width and height, so it looks alike at any size.

namespace warplight {
namespace {

using Colour = cv::Vec3f;

constexpr float kShore = 0.64F;
constexpr float kSunX = 0.68F;
constexpr float kSunY = 0.29F;

struct Ridge {
    float top;
    float relief;
    int peaks;
    float trees;  ///< Their height.
    std::array<float, 3> colour;
};

constexpr std::array kRidges = {Ridge{0.40F, 0.17F, 7, 0, {150, 132, 172}}, Ridge{0.47F, 0.12F, 6, 0, {98, 98, 152}},
                                Ridge{0.54F, 0.07F, 5, 0.007F, {56, 72, 120}},
                                Ridge{0.605F, 0.04F, 4, 0.020F, {22, 44, 74}}};

float unit(float value) { return std::clamp(value, 0.F, 1.F); }
Colour mix(const Colour& from, const Colour& to, float share) { return from + (to - from) * unit(share); }

/// Smooth noise from about -1 to 1, with `cells` bumps at its coarsest.
cv::Mat1f fractalNoise(cv::Size size, cv::Size cells, int octaves, cv::RNG& random) {
    cv::Mat1f sum(cells, 0.F);
    for (int octave = 0; octave < octaves; ++octave) {
        cv::Mat1f detail(size.height > 1 ? cells.height << octave : 1, cells.width << octave);
        const double strength = std::pow(0.52, octave);
        random.fill(detail, cv::RNG::UNIFORM, -strength, strength);
        cv::resize(sum, sum, detail.size(), 0, 0, size.height > 1 ? cv::INTER_CUBIC : cv::INTER_LINEAR);
        sum += detail;
    }
    cv::resize(sum, sum, size);
    return sum;
}

/// The row of the ridge's edge in each column.
cv::Mat1f skylineOf(const Ridge& ridge, cv::Size size, cv::RNG& random) {
    const cv::Mat1f ground =
        (ridge.top + ridge.relief * 0.8 * fractalNoise({size.width, 1}, {ridge.peaks, 1}, 8, random)) * size.height;
    cv::Mat1f skyline = ground.clone();
    for (int tree = 0; tree < (ridge.trees > 0 ? 700 : 0); ++tree) {
        const int trunk = random.uniform(0, size.width);
        const float height = ridge.trees * size.height * random.uniform(0.4F, 1.3F);
        const int reach = cvCeil(height / 4);
        for (int x = std::max(trunk - reach, 0); x < std::min(trunk + reach, size.width); ++x)
            skyline(x) = std::min(skyline(x), ground(trunk) - height + 4.F * std::abs(x - trunk));
    }
    return skyline;
}

Colour skyAt(float y, float fromSun, float cloud) {
    Colour colour = mix({34, 62, 128}, {168, 138, 180}, y / 0.27F);
    colour = mix(colour, {255, 190, 146}, (y - 0.17F) / 0.26F);
    colour = mix(colour, mix({255, 206, 172}, {206, 140, 158}, fromSun), unit(cloud - 0.1F) * unit(y * 4) * 0.9F);
    colour = mix(colour, {255, 226, 170}, 0.95F / (1 + 55 * fromSun * fromSun));
    return mix(colour, {255, 246, 206}, (0.036F - fromSun) * 400);
}

void paintLand(cv::Mat3b land, cv::Size size, cv::RNG& random) {
    const cv::Mat1f clouds = fractalNoise(land.size(), {4, 14}, 6, random);
    const cv::Mat1f rock = fractalNoise(land.size(), {44, 12}, 5, random);
    std::vector<cv::Mat1f> skylines;
    skylines.reserve(kRidges.size());
    for (const Ridge& ridge : kRidges) skylines.push_back(skylineOf(ridge, size, random));

    forEachInParallel(land.rows, {}, [&](int row) {
        const float y = static_cast<float>(row) / size.height;
        for (int x = 0; x < land.cols; ++x) {
            const float across = (x - kSunX * size.width) / size.height;
            const float fromSun = std::sqrt(across * across + (y - kSunY) * (y - kSunY));
            Colour colour = skyAt(y, fromSun, clouds(row, x));
            for (std::size_t index = 0; index < kRidges.size(); ++index) {
                const float below = row - skylines[index](x);
                if (below <= 0) continue;
                const Colour mist = mix({250, 200, 168}, {168, 160, 198}, fromSun * 1.5F);
                const Colour slope = Colour(kRidges[index].colour.data()) * (1 + 0.07F * rock(row, x));
                const float depth = y - kRidges[index].top + kRidges[index].relief / 2;
                const float haze = 3 * depth + 0.07F * clouds(row, x);
                colour = mix(colour, mix(slope, mist, std::min(haze, 0.7F)), below);
            }
            land(row, x) = colour;
        }
    });
}

void paintReflection(const cv::Mat3b& land, cv::Mat3b lake, cv::RNG& random) {
    const cv::Mat1f ripples = fractalNoise(lake.size(), {12, 70}, 4, random);
    forEachInParallel(lake.rows, {}, [&](int row) {
        const float nearness = static_cast<float>(row) / lake.rows;
        for (int x = 0; x < lake.cols; ++x) {
            const float swell = ripples(row, x) * (0.006F + 0.05F * nearness) * land.rows;
            const int mirrored = std::clamp(cvRound(land.rows - 1 - 1.3F * row + swell), 0, land.rows - 1);
            lake(row, x) =
                mix(land(mirrored, x), {26, 30, 64}, 0.16F + 0.62F * nearness * nearness + 0.04F * ripples(row, x));
        }
    });
}

void stroke(cv::Mat3b& picture, cv::Point2f from, cv::Point2f to, const cv::Scalar& colour, float width = 1) {
    constexpr int kFractionBits = 4;
    cv::line(picture, from * (1 << kFractionBits), to * (1 << kFractionBits), colour, std::max(cvRound(width), 1),
             cv::LINE_AA, kFractionBits);
}

void paintPine(cv::Mat3b& picture, cv::Point2f foot, float height, cv::RNG& random) {
    const float hair = picture.rows / 1500.F;
    stroke(picture, foot, foot - cv::Point2f(0, height * 0.9F), {12, 18, 26}, height / 220);
    for (int bough = 0; bough < 260; ++bough) {
        const float down = random.uniform(0.01F, 0.9F);
        const cv::Point2f root = foot - cv::Point2f(0, height * (1 - down));
        const float length = height * (0.2F * down) * random.uniform(0.3F, 1.F);
        const cv::Point2f span(bough % 2 == 0 ? length : -length, length * random.uniform(0.15F, 0.55F));
        stroke(picture, root, root + span, {12, 22, 30}, hair);
        for (int needle = 0; needle < 6 + 40 * down; ++needle) {
            const cv::Point2f base = root + span * random.uniform(0.F, 1.F);
            const cv::Point2f tip(span.x * 0.08F + height * random.uniform(-0.008F, 0.008F),
                                  height * random.uniform(-0.004F, 0.02F));
            const double light = random.uniform(0., 1.);
            stroke(picture, base, base + tip, {8 + 14 * light, 16 + 22 * light, 28 + 20 * light}, hair);
        }
    }
}

void paintForeground(cv::Mat3b& picture, cv::RNG& random) {
    const cv::Size2f size = picture.size();
    for (const auto& [x, height] : {std::pair{0.155F, 0.5F}, {0.02F, 0.62F}, {0.085F, 0.8F}})
        paintPine(picture, {x * size.width, size.height}, height * size.height, random);
    for (int blade = 0; blade < 2600; ++blade) {
        const float x = random.uniform(0.F, 1.F) * random.uniform(0.F, 0.55F);
        const cv::Point2f foot(x * size.width, size.height);
        const cv::Point2f tip(random.uniform(-0.012F, 0.02F), -random.uniform(0.2F, 1.F) * (0.11F - 0.16F * x));
        stroke(picture, foot, foot + tip * size.height, {12, 16 + random.uniform(0., 16.), 32}, size.height / 1500);
    }
}

void paintCaption(cv::Mat3b& picture) {
    const auto write = [&](const char* text, double baseline, double scale, double weight) {
        scale *= picture.rows / 1280.;
        const int thickness = std::max(cvRound(weight * picture.rows / 1280), 1);
        const int width = cv::getTextSize(text, cv::FONT_HERSHEY_SIMPLEX, scale, thickness, nullptr).width;
        const cv::Point start(cvRound(picture.cols * 0.96) - width, cvRound(baseline * picture.rows));
        cv::putText(picture, text, start, cv::FONT_HERSHEY_SIMPLEX, scale, {244, 232, 222}, thickness, cv::LINE_AA);
    };
    write("W A R P L I G H T", 0.895, 1.7, 3);
    write("Haze on the hills, grain in the sky, needles on the pines", 0.93, 0.62, 1);
    write("Small print for sharpening and thresholds 0123456789", 0.955, 0.42, 1);
}

/// What a camera adds: veiling glare, grain and a few hot pixels.
void photograph(cv::Mat3b& picture) {
    forEachInParallel(picture.rows, {}, [&](int row) {
        cv::RNG random(0x9E3779B97F4A7C15ULL * (row + 1));
        for (int x = 0; x < picture.cols; ++x) {
            const float grain = random.uniform(-4.F, 4.F) + random.uniform(-4.F, 4.F);
            const float glow = random.uniform(0, 9000) == 0 ? 70 : grain;
            picture(row, x) = mix(picture(row, x), {176, 172, 190}, 0.14F) + Colour::all(glow);
        }
    });
}

}  // namespace

Image sampleImage(cv::Size size) {
    cv::RNG random(7);
    cv::Mat3b picture(size);
    const int shore = cvRound(kShore * size.height);
    paintLand(picture.rowRange(0, shore), size, random);
    paintReflection(picture.rowRange(0, shore), picture.rowRange(shore, size.height), random);
    paintForeground(picture, random);
    paintCaption(picture);
    photograph(picture);
    return makeImage(picture);
}

}  // namespace warplight
