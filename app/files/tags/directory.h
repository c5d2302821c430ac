#pragma once

#include <QByteArray>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// The structure of tagged fields that TIFF files and EXIF blocks share. Fields stay bytes here, so that they pass
// between the two exactly: libtiff rounds rationals and libexif moves maker notes, which breaks them.

namespace warplight::tiff {

enum class Tag : std::uint16_t {
    SubfileType = 254,
    Width = 256,
    Height = 257,
    BitsPerSample = 258,
    Compression = 259,
    Photometric = 262,
    Description = 270,
    StripOffsets = 273,
    Orientation = 274,
    SamplesPerPixel = 277,
    RowsPerStrip = 278,
    StripByteCounts = 279,
    MaxSampleValue = 281,
    XResolution = 282,
    YResolution = 283,
    PlanarConfiguration = 284,
    ResolutionUnit = 296,
    ColourMap = 320,
    TileWidth = 322,
    TileLength = 323,
    TileOffsets = 324,
    TileByteCounts = 325,
    SubDirectories = 330,
    ExtraSamples = 338,
    SampleFormat = 339,
    ThumbnailOffset = 513,
    ThumbnailLength = 514,
    Xmp = 700,
    Iptc = 33723,
    PhotoshopResources = 34377,
    ExifDirectory = 34665,
    IccProfile = 34675,
    GpsDirectory = 34853,
    SubjectArea = 37396,
    MakerNote = 37500,
    PixelXDimension = 40962,
    PixelYDimension = 40963,
    InteroperabilityDirectory = 40965,
    SubjectLocation = 41492,
    DngVersion = 50706,
};

enum class Type : std::uint8_t { Byte = 1, Ascii = 2, Short = 3, Long = 4, Rational = 5, Undefined = 7, Long8 = 16 };

struct Field {
    Type type = Type::Undefined;
    QByteArray bytes;          ///< After reading, these still lie within the file.
    bool bigEndian = false;    ///< The order of `bytes`.
    std::uint64_t origin = 0;  ///< Their offset in the file that they came from.

    std::size_t count() const;
    /// Of an unsigned or rational field.
    double number(std::size_t index = 0) const;

    static Field integers(Type type, std::span<const std::uint64_t> values);
    static Field integer(Type type, std::uint64_t value) { return integers(type, {&value, 1}); }
    static Field rational(double value);
};

using Fields = std::map<Tag, Field>;

/// The first number of a field.
double numberOf(const Fields& fields, Tag tag, double ifAbsent = 0);
/// A copy of a field's bytes; empty if it is absent.
QByteArray bytesOf(const Fields& fields, Tag tag);

/// One page's fields, and the groups that they point to.
struct Directory {
    Fields main;
    Fields exif;
    Fields gps;
    Fields interoperability;
    std::uint64_t offset = 0;  ///< In the file that it came from.
    bool damaged = false;      ///< Something that it points to lies beyond the end, and is missing here.
};

struct Layout {
    bool bigEndian = false;
    bool bigTiff = false;
};

bool startsLikeTiff(std::string_view bytes);

/// Throws Error if the header or a page's directory is cut short. Fields point into `bytes`.
class Reader {
public:
    explicit Reader(std::string_view bytes);

    Layout layout() const { return layout_; }
    Directory firstPage();
    std::vector<Directory> pages();
    Directory directoryAt(std::uint64_t offset);

private:
    std::uint64_t integerAt(std::uint64_t offset, std::size_t size) const;
    Fields fieldsAt(std::uint64_t offset, bool& damaged);
    Fields group(Fields& parent, Tag pointer, bool& damaged);

    std::string_view bytes_;
    Layout layout_;
    std::size_t entriesLeft_;  ///< Overlapping directories could otherwise make a small file endless.
};

std::string header(Layout layout, std::uint64_t firstPage);

/// The bytes of a directory that will stand at the even `offset`. Unless it is the last, the next follows at once.
std::string serialize(Directory directory, Layout layout, std::uint64_t offset, bool last = true);

}  // namespace warplight::tiff
