#pragma once

#include <QByteArray>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "app/engine/recipe.h"

namespace warplight {

/// Pixels for each unit of length.
struct Resolution {
    enum class Unit : std::uint8_t { None, Inch, Centimetre };

    double x = 1;
    double y = 1;
    Unit unit = Unit::Inch;  ///< Under None, an ImageJ description may name it.

    bool operator==(const Resolution&) const = default;
};

/// As PNG and BMP store it. A count that stands for whole dots per inch comes back as those.
std::optional<Resolution> resolutionPerMetre(double x, double y);
/// Without a unit, the two are only a ratio.
std::pair<int, int> perMetre(const Resolution& resolution);

/// A file's sample type that is processed as float.
enum class StoredType : std::uint8_t { Int8, Int16, Int32, UInt32 };

/// What a file says about one page. Copies are cheap.
struct Metadata {
    QByteArray icc;
    QByteArray exif;  ///< From its TIFF header on.
    QByteArray xmp;
    QByteArray iptc;         ///< IIM records.
    QByteArray description;  ///< A comment, or ImageJ's or OME's account of a stack.
    QByteArray pngTexts;     ///< Whole PNG chunks, for the texts that are none of the above.
    QByteArray pngColour;    ///< Whole PNG chunks that describe the colours without a profile.
    std::optional<Resolution> resolution;
    std::optional<StoredType> storedType;
    std::optional<int> declaredWhite;      ///< Where the file says which 16-bit sample is white.
    std::optional<int> frameMilliseconds;  ///< For a frame of an animation.
    int loops = 0;                         ///< How often the animation plays; 0 is for ever.
    bool lossy = false;                    ///< The pixels have been through lossy compression.
    std::vector<std::string> leftOut;      ///< Names of what the file held and no output will.
};

enum class Strip : std::uint8_t { None, Gps, All };

/// The metadata for what `recipe` makes of an image: its resolution and calibration follow the pixels.
Metadata metadataAfter(const Recipe& recipe, const Shape& input, Metadata metadata);

/// The metadata as it is written beside upright pixels of `format`: stripped, with EXIF and XMP brought up to date,
/// and without a colour profile that is for another kind of pixel.
Metadata metadataToWrite(Metadata metadata, const Format& format, Strip strip);

}  // namespace warplight
