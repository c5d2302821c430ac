#include "ui/window/model/conversions.h"

#include <QStringList>
#include <array>
#include <utility>

#include <opencv2/core.hpp>

#include "app/engine/run.h"
#include "app/engine/step_text.h"

namespace warplight::ui {

QString textOf(const Format& format) {
    constexpr std::array kChannels = {"grey", "grey and alpha", "RGB", "RGBA"};
    constexpr std::array kSamples = {"8-bit", "16-bit", "float"};
    return QString("%1 × %2 · %3 · %4")
        .arg(format.width)
        .arg(format.height)
        .arg(kChannels.at(format.channels - 1), kSamples.at(std::to_underlying(format.sample)));
}

QStringList sampleTexts(const cv::Mat& pixels, int x, int y) {
    QStringList texts;
    withSampleType(formatOf(pixels).sample, [&]<class T>(T) {
        for (int channel = 0; channel < pixels.channels(); ++channel)
            texts << QString::number(static_cast<double>(pixels.ptr<T>(y, x)[channel]), 'g', 6);
    });
    return texts;
}

QStringList channelNames(int channels) {
    return (channels < 3 ? QStringList{"Grey", "Alpha"} : QStringList{"R", "G", "B", "A"}).first(channels);
}

Step depthStep(Sample sample) {
    return parseStep(sample == Sample::U8 ? "depth:to=8" : sample == Sample::U16 ? "depth:to=16" : "depth:to=float");
}

QImage toQImage(const Image& image) {
    const Format format = image.format();
    const cv::Mat bytes = format.sample == Sample::U8 ? image.pixels : runOnCpu(depthStep(Sample::U8), image).pixels;
    QImage converted(format.width, format.height, format.hasAlpha() ? QImage::Format_RGBA8888 : QImage::Format_RGB888);
    if (converted.isNull()) throw std::bad_alloc();
    const int colour = format.channels < 3 ? 0 : 1;
    const std::array fromTo = {0, 0, colour, 1, 2 * colour, 2, format.channels - 1, 3};
    cv::Mat target(format.height, format.width, format.hasAlpha() ? CV_8UC4 : CV_8UC3, converted.bits(),
                   converted.bytesPerLine());
    cv::mixChannels(&bytes, 1, &target, 1, fromTo.data(), target.channels());
    return converted;
}

Image fromQImage(const QImage& image) {
    const bool deep = image.depth() > 32 || image.format() == QImage::Format_Grayscale16;
    const bool grey = image.format() == QImage::Format_Grayscale8 || image.format() == QImage::Format_Grayscale16;
    QImage plain = grey ? image : image.convertToFormat(deep ? QImage::Format_RGBA64 : QImage::Format_RGBA8888);
    const int depth = deep ? CV_16U : CV_8U;
    const cv::Mat source(plain.height(), plain.width(), CV_MAKETYPE(depth, grey ? 1 : 4), plain.bits(),
                         plain.bytesPerLine());
    cv::Mat pixels(source.size(), CV_MAKETYPE(depth, grey ? 1 : image.hasAlphaChannel() ? 4 : 3));
    constexpr std::array kInOrder = {0, 0, 1, 1, 2, 2, 3, 3};
    cv::mixChannels(&source, 1, &pixels, 1, kInOrder.data(), pixels.channels());
    return makeImage(pixels);
}

}  // namespace warplight::ui
