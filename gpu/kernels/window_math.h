#pragma once

// What each filter makes of a window's sums. Both back ends compile this.

#include <optional>

#include "gpu/kernels/sample_bits.h"
#include "gpu/kernels/summands.h"
#include "gpu/kernels/tone_math.h"

namespace warplight {

struct PlainWindow {
    SquareWindow window;
};

template <class T>
struct BoxMean : MeanOf<T> {
    using Settings = PlainWindow;
    using Out = T;

    WARPLIGHT_PORTABLE BoxMean(const Settings& settings, const ImageSurvey& survey)
        : MeanOf<T>(settings.window, survey) {}

    WARPLIGHT_PORTABLE T operator()(T, int, MeanOf<T>::Sum sum) const { return nearestSample<T>(this->mean(sum)); }
};

struct AmplifiedWindow {
    SquareWindow window;
    float gain = 1;
};

template <class T>
class LocalDeviation : public MomentsOf<T> {
public:
    using Settings = AmplifiedWindow;
    using Out = T;

    WARPLIGHT_PORTABLE LocalDeviation(const Settings& settings, const ImageSurvey& survey)
        : MomentsOf<T>(settings.window, survey), factor_(settings.gain * this->meanFactor) {}

    WARPLIGHT_PORTABLE T operator()(T, int, MomentsOf<T>::Sum sum, std::uint64_t squares) const {
        return toSample<T>(sqrtf(spreadOf(this->area, sum, squares)) * factor_);
    }

private:
    float factor_;
};

/// With the mean m and the deviation s as shares of the way from black to white, a pixel turns white above
/// m + ofMean m + ofDeviation s + ofBoth m s.
struct Thresholding {
    SquareWindow window;
    float black = 0;
    float white = 1;
    float ofMean = 0;
    float ofDeviation = 0;
    float ofBoth = 0;
};

template <class T>
class LocalThreshold : public MomentsOf<T> {
public:
    using Settings = Thresholding;
    using Out = T;

    WARPLIGHT_PORTABLE LocalThreshold(const Settings& settings, const ImageSurvey& survey)
        : MomentsOf<T>(settings.window, survey),
          rule_(settings),
          blackSum_(settings.black / this->meanFactor),
          ofBothPerSum_(settings.ofBoth * this->meanFactor / (settings.white - settings.black)),
          // A rule that leaves the threshold on the mean of a flat window has nothing to say about it.
          flat_(settings.ofMean < 0 ? settings.black : (settings.black + settings.white) / 2,
                {settings.black, settings.white}) {}

    /// Works in units of the sum, and compares signed squares to save a square root.
    WARPLIGHT_PORTABLE T operator()(T centre, int, MomentsOf<T>::Sum sum, std::uint64_t squares) const {
        using Sum = MomentsOf<T>::Sum;
        const float spread = spreadOf(this->area, sum, squares);
        const float mean = sumToFloat(sum) - blackSum_;
        const float margin = sumToFloat(Sum{this->samples(centre)} * this->area - sum) - rule_.ofMean * mean;
        const float deviations = rule_.ofDeviation + ofBothPerSum_ * mean;
        const float lead = margin * fabsf(margin) - deviations * fabsf(deviations) * spread;
        return (spread > 0 ? lead > 0 : centre > flat_.threshold) ? flat_.white : flat_.black;
    }

private:
    Thresholding rule_;
    float blackSum_;
    float ofBothPerSum_;
    Cut<T> flat_;
};

struct Flattening {
    SquareWindow window;
    bool divides = true;
    float black = 0;
    std::optional<float> level;  ///< What the background becomes. Without it, the survey needs totals:
    std::size_t pixels = 1;      ///< each channel keeps its mean over this many pixels.
};

template <class T>
class Flatten : public MeanOf<T> {
public:
    using Settings = Flattening;
    using Out = T;

    WARPLIGHT_PORTABLE Flatten(const Settings& settings, const ImageSurvey& survey)
        : MeanOf<T>(settings.window, survey), divides_(settings.divides), black_(settings.black) {
        const float factor = Samples<T>::forSumsOf(settings.pixels, survey).meanFactor(settings.pixels);
        for (int channel = 0; channel < 3; ++channel)
            levels_[channel] = settings.level.value_or(sumToFloat(survey.totals[channel]) * factor);
    }

    WARPLIGHT_PORTABLE T operator()(T centre, int channel, MeanOf<T>::Sum sum) const {
        // Where there is no light, dividing would only magnify noise.
        constexpr float kLeastShare = 0.01F;
        constexpr float kTiny = 1e-30F;
        const float level = channel == 0 ? levels_[0] : channel == 1 ? levels_[1] : levels_[2];
        const float background = this->mean(sum);
        const float wanted = level - black_ > kTiny ? level - black_ : kTiny;
        const float found = background - black_ > kLeastShare * wanted ? background - black_ : kLeastShare * wanted;
        const float divided = black_ + (centre - black_) * (wanted / found);
        return toSample<T>(divides_ ? divided : centre - background + level);
    }

private:
    bool divides_;
    float black_;
    float levels_[3];
};

// The guided filter (He, Sun and Tang, 2010), with each channel as its own guide. One pass fits a straight line from
// guide to result in each window, and another applies the mean of the lines around each pixel.

struct Guiding {
    SquareWindow window;
    float strength = 1;  ///< In sample values. A window with this deviation keeps half of its detail.
};

/// In fixed point: the slope as a share of 1, and the offset as one of 2^Samples::exponent.
template <class T>
struct Line {
    using Integer = std::conditional_t<sizeof(T) == 1, std::uint16_t, std::int32_t>;

    Integer slope;
    Integer offset;

    /// Lines for 8-bit images are coarse enough for 32-bit sums, and still within half a level.
    static WARPLIGHT_PORTABLE int bitsIn(const SquareWindow& window) {
        const int room = 31 - bitsFor(window.area());
        return sizeof(T) > 1 ? 30 : room < 15 ? room : 15;
    }
};

template <class T>
class FitLine : public MomentsOf<T> {
public:
    using Settings = Guiding;
    using Out = Line<T>;

    WARPLIGHT_PORTABLE FitLine(const Settings& settings, const ImageSurvey& survey)
        : MomentsOf<T>(settings.window, survey),
          halfSpread_(fmaxf(settings.strength / this->meanFactor * (settings.strength / this->meanFactor), 1)),
          one_(ldexpf(1, Line<T>::bitsIn(settings.window))),
          shareFactor_(ldexpf(1 / static_cast<float>(this->area), -this->samples.bits)) {}

    WARPLIGHT_PORTABLE Line<T> operator()(T, int, MomentsOf<T>::Sum sum, std::uint64_t squares) const {
        using Integer = Line<T>::Integer;
        const float spread = spreadOf(this->area, sum, squares);
        const int slope = nearest(spread / (spread + halfSpread_) * one_);
        const int offset = nearest(sumToFloat(sum) * shareFactor_ * (one_ - static_cast<float>(slope)));
        return {static_cast<Integer>(slope), static_cast<Integer>(offset)};
    }

private:
    static WARPLIGHT_PORTABLE int nearest(float value) { return static_cast<int>(value + copysignf(0.5F, value)); }

    float halfSpread_;
    float one_;
    float shareFactor_;
};

template <class T, bool kOffsets>
struct LineParts {
    using Column = Samples<T>::Sum;
    using Sum = Column;

    WARPLIGHT_PORTABLE Column operator()(Line<T> line) const { return kOffsets ? line.offset : line.slope; }
};

template <class T>
class ApplyLines : public SumsOf<Line<T>, LineParts<T, false>, LineParts<T, true>> {
public:
    using Settings = Guiding;
    using Centre = T;
    using Out = T;
    using Sum = Samples<T>::Sum;

    WARPLIGHT_PORTABLE ApplyLines(const Settings& settings, const ImageSurvey& survey)
        : slopeFactor_(ldexpf(1 / static_cast<float>(settings.window.area()), -Line<T>::bitsIn(settings.window))),
          offsetFactor_(ldexpf(slopeFactor_, Samples<T>::forSquaresOf(settings.window.area(), survey).exponent)) {}

    WARPLIGHT_PORTABLE T operator()(T centre, int, Sum slopes, Sum offsets) const {
        return toSample<T>(sumToFloat(slopes) * slopeFactor_ * centre + sumToFloat(offsets) * offsetFactor_);
    }

private:
    float slopeFactor_;
    float offsetFactor_;
};

}  // namespace warplight
