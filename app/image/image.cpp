#include "app/image/image.h"

#include <algorithm>
#include <limits>
#include <mutex>

#include "app/image/bands.h"
#include "app/image/recycling.h"
#include "gpu/kernels/arithmetic.h"

namespace warplight {
namespace {

struct Survey {
    float least = std::numeric_limits<float>::max();  ///< Of the finite colour samples.
    float most = std::numeric_limits<float>::lowest();
    bool opaque = true;
    bool finite = true;

    void add(const Survey& other) {
        least = std::min(least, other.least);
        most = std::max(most, other.most);
        opaque = opaque && other.opaque;
        finite = finite && other.finite;
    }
};

template <class T, int kChannels>
Survey surveyRow(const T* row, int width) {
    constexpr int kColours = Format{.channels = kChannels}.colourChannels();
    T least = std::numeric_limits<T>::max();
    T most = std::numeric_limits<T>::lowest();
    int translucent = 0;
    int nonFinite = 0;
    for (int x = 0; x < width; ++x, row += kChannels) {
        for (int c = 0; c < kChannels; ++c) nonFinite |= !isFinite(row[c]);
        for (int c = 0; c < kColours; ++c) {
            least = std::min(least, isFinite(row[c]) ? row[c] : least);
            most = std::max(most, isFinite(row[c]) ? row[c] : most);
        }
        translucent |= kColours < kChannels && row[kChannels - 1] != static_cast<T>(fullScale(kSampleOf<T>));
    }
    return {static_cast<float>(least), static_cast<float>(most), translucent == 0, nonFinite == 0};
}

Survey survey(const cv::Mat& pixels) {
    Survey whole;
    std::mutex mutex;
    forEachBand(formatOf(pixels), {}, [&](cv::Range rows) {
        Survey band;
        withSampleType(formatOf(pixels).sample, [&]<class T>(T) {
            withChannelCount(pixels.channels(), [&](auto channels) {
                for (int y = rows.start; y < rows.end; ++y)
                    band.add(surveyRow<T, channels()>(pixels.ptr<T>(y), pixels.cols));
            });
        });
        const std::scoped_lock lock(mutex);
        whole.add(band);
    });
    return whole;
}

Levels levelsOf(Sample sample, const Survey& found) {
    if (sample == Sample::U16) {
        for (const double white : {1023., 4095., 16383.})
            if (found.most <= white) return {0, white};
    }
    if (sample != Sample::F32 || (found.least >= 0 && found.most <= 1)) return {0, fullScale(sample)};
    if (found.least < found.most) return {found.least, found.most};
    return {std::min(found.least, 0.F), std::max(found.most, 0.F)};  // One value has no range of its own.
}

}  // namespace

Format Image::format() const { return formatOf(pixels); }

Format formatOf(const cv::Mat& pixels) {
    const Sample sample = pixels.depth() == CV_8U ? Sample::U8 : pixels.depth() == CV_16U ? Sample::U16 : Sample::F32;
    return {pixels.cols, pixels.rows, pixels.channels(), sample};
}

cv::Mat allocatePixels(const Format& format) {
    const int depth = withSampleType(format.sample, []<class T>(T) -> int { return cv::traits::Depth<T>::value; });
    cv::Mat pixels;
    pixels.allocator = &recyclingAllocator();
    pixels.create(format.height, format.width, CV_MAKETYPE(depth, format.channels));
    return pixels;
}

Levels guessLevels(std::span<const cv::Mat> pages) {
    const Sample sample = formatOf(pages.front()).sample;
    Survey all;
    if (sample != Sample::U8)
        for (const cv::Mat& page : pages) all.add(survey(page));
    return levelsOf(sample, all);
}

Image makeImage(const cv::Mat& pixels, std::optional<Levels> levels) {
    const Format format = formatOf(pixels);
    const bool known = !format.hasAlpha() && (format.sample == Sample::U8 || (format.sample == Sample::U16 && levels));
    const Survey found = known ? Survey{} : survey(pixels);
    return {pixels, {levels.value_or(levelsOf(format.sample, found)), found.opaque, found.finite}};
}

}  // namespace warplight
