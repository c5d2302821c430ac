#include "app/files/fit.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <utility>

#include <opencv2/core.hpp>

#include "app/engine/run.h"
#include "app/engine/step_text.h"
#include "app/error.h"
#include "app/files/jpeg.h"
#include "app/files/limits.h"
#include "app/files/tags/description.h"
#include "app/files/tags/exif.h"
#include "app/text.h"
#include "gpu/kernels/arithmetic.h"

namespace warplight {
namespace {

std::string_view nameOf(Sample sample) {
    return sample == Sample::U8 ? "8-bit" : sample == Sample::U16 ? "16-bit" : "float";
}

Format fittedFormat(const Format& format, const Container& container) {
    const auto holds = [&](int channels) { return std::ranges::contains(container.channelCounts, channels); };
    const bool alpha = format.hasAlpha() && (holds(2) || holds(4));
    const int sameColours = format.colourChannels() + (alpha ? 1 : 0);
    const int otherColours = sameColours > 2 ? sameColours - 2 : sameColours + 2;
    return {format.width, format.height, holds(sameColours) ? sameColours : otherColours,
            std::clamp(format.sample, container.shallowest, container.deepest)};
}

std::vector<std::string> notesOnPixels(const PageHeader& from, const Format& to, const Container& container) {
    std::vector<std::string> notes;
    const auto note = [&](std::string_view rest) { notes.push_back(std::format("{} {}", container.name, rest)); };
    if (to.sample != from.format.sample)
        note(std::format("has no {} samples, so they are scaled from black to white into {} ones",
                         from.metadata.storedType ? "signed or 32-bit" : nameOf(from.format.sample),
                         nameOf(to.sample)));
    if (from.format.hasAlpha() && !to.hasAlpha()) note("has no alpha, so the picture is flattened on white");
    if (container.bilevel) {
        note("has only black and white, so any grey becomes the nearer of them");
    } else if (to.colourChannels() != from.format.colourChannels()) {
        note(to.colourChannels() == 1 ? "has no colour, so the picture becomes grey"
                                      : "cannot store this as grey, so it is stored as RGB");
    }
    return notes;
}

/// WebP has no field for a resolution, and JPEG's takes only whole numbers.
bool needsExifFor(const Resolution& resolution, FileFormat format) {
    const auto fitsJfif = [](double density) { return density == std::round(density) && density <= 0xFFFF; };
    return resolution.unit != Resolution::Unit::None &&
           (format == FileFormat::WebP ||
            (format == FileFormat::Jpeg && !(fitsJfif(resolution.x) && fitsJfif(resolution.y))));
}

/// A TIFF has one field for this and for a comment.
bool hasCaption(const QByteArray& exif) {
    return !trim(bytesOf(exifDirectory(exif).main, tiff::Tag::Description).constData()).empty();
}

void dropWhatHasNoPlace(Metadata& metadata, FileFormat format) {
    using enum FileFormat;
    const auto keep = [&](QByteArray& block, bool hasPlace, const char* name) {
        if (!hasPlace && !std::exchange(block, {}).isEmpty()) metadata.leftOut.emplace_back(name);
    };
    const bool tagged = format != Bmp && format != Pnm;
    const auto fits = [&](const QByteArray& block, std::size_t segments = 1) {
        return tagged && (format != Jpeg || std::cmp_less_equal(block.size(), segments * kLongestJpegBlock));
    };
    keep(metadata.icc, fits(metadata.icc, 255), "the colour profile");
    keep(metadata.exif, fits(metadata.exif), "EXIF");
    keep(metadata.xmp, fits(metadata.xmp), "XMP");
    keep(metadata.iptc, fits(metadata.iptc) && (format == Jpeg || format == Tiff), "IPTC");
    if (describesStack(metadata.description)) {
        keep(metadata.description, format == Tiff, "the stack's description and calibration");
    } else {
        const bool hasField = format != WebP && (format != Tiff || !hasCaption(metadata.exif));
        keep(metadata.description, fits(metadata.description) && hasField, "the comment");
    }
    keep(metadata.pngTexts, format == Png, "the PNG's texts");
    keep(metadata.pngColour, format == Png || metadata.pngColour.contains("sRGB"), "the PNG's gamma and primaries");
    if (metadata.resolution && (format == Pnm || (format == WebP && metadata.exif.isEmpty())))
        metadata.leftOut.emplace_back("the resolution");
    if (metadata.frameMilliseconds && format != WebP) metadata.leftOut.emplace_back("the animation's timing");
}

Image flattenedOnWhite(const Image& image) {
    const Format format = image.format();
    const int colours = format.colourChannels();
    const auto white = static_cast<float>(image.content.levels.white);
    cv::Mat flat = allocatePixels(format.withChannels(colours));
    forEachBand(format, {}, [&](cv::Range rows) {
        withSampleType(format.sample, [&]<class T>(T) {
            for (int y = rows.start; y < rows.end; ++y) {
                const T* pixel = image.pixels.ptr<T>(y);
                T* target = flat.ptr<T>(y);
                for (int x = 0; x < format.width; ++x, pixel += format.channels) {
                    const float cover = std::min(pixel[colours] / fullScale(format.sample), 1.F);
                    for (int c = 0; c < colours; ++c)
                        *target++ = toSample<T>(cover > 0 ? pixel[c] * cover + white * (1 - cover) : white);
                }
            }
        });
    });
    return {flat, {image.content.levels, true, image.content.finite}};
}

Image greyAsRgb(const Image& image) {
    const Format format = image.format();
    cv::Mat rgb = allocatePixels(format.withChannels(format.channels + 2));
    constexpr std::array kFromTo = {0, 0, 0, 1, 0, 2, 1, 3};
    cv::mixChannels(&image.pixels, 1, &rgb, 1, kFromTo.data(), rgb.channels());
    return {rgb, image.content};
}

}  // namespace

Container::Container(FileFormat chosen, std::string_view extension) : format(chosen), name(traitsOf(chosen).name) {
    if (format == FileFormat::Jpeg) {
        channelCounts = {1, 3};
        longestSide = 65'500;
    } else if (format == FileFormat::Png) {
        deepest = Sample::U16;
    } else if (format == FileFormat::Tiff) {
        deepest = Sample::F32;
    } else if (format == FileFormat::WebP) {
        channelCounts = {3, 4};
        longestSide = 16'383;
    } else if (format == FileFormat::Bmp) {
        channelCounts = {1, 3, 4};
    } else if (extension == ".pbm") {
        name = "PBM";
        channelCounts = {1};
        bilevel = true;
    } else if (extension == ".pfm") {
        name = "PFM";
        channelCounts = {1, 3};
        shallowest = deepest = Sample::F32;
    } else {
        name = extension == ".pgm" ? "PGM" : extension == ".ppm" ? "PPM" : "PNM";
        channelCounts = name == "PGM" ? std::vector{1} : name == "PPM" ? std::vector{3} : std::vector{1, 3};
        deepest = Sample::U16;
    }
}

Fitted fit(const PageHeader& page, const Container& container, Strip strip) {
    const Format format = fittedFormat(page.format, container);
    if (std::max(format.width, format.height) > container.longestSide)
        throw Error(std::format("{} holds at most {} pixels a side, and the image is {}x{}; use PNG or TIFF",
                                container.name, container.longestSide, format.width, format.height));

    Metadata metadata = metadataToWrite(page.metadata, format, strip);
    if (format.sample != page.format.sample) metadata.declaredWhite.reset();
    if (metadata.exif.isEmpty() && strip != Strip::All && metadata.resolution &&
        needsExifFor(*metadata.resolution, container.format)) {
        tiff::Directory exif;
        setResolution(exif.main, *metadata.resolution);
        metadata.exif = exifFrom(exif);
    }
    dropWhatHasNoPlace(metadata, container.format);
    return {{format, std::move(metadata)}, notesOnPixels(page, format, container)};
}

Image convert(Image image, const Format& format) {
    if (image.format().hasAlpha() && !format.hasAlpha()) image = flattenedOnWhite(image);
    if (image.format().channels > format.channels) image = runOnCpu(parseStep("grayscale"), image);
    if (image.format().sample != format.sample) {
        const auto* bits = format.sample == Sample::U8 ? "8" : format.sample == Sample::U16 ? "16" : "float";
        image = runOnCpu(parseStep(std::format("depth:to={}", bits)), image);
    }
    return image.format().channels < format.channels ? greyAsRgb(image) : image;
}

}  // namespace warplight
