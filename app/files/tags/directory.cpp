#include "app/files/tags/directory.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>
#include <set>
#include <utility>

#include "app/files/bytes.h"

namespace warplight::tiff {
namespace {

using namespace std::string_view_literals;

constexpr auto kSignedRational = static_cast<Type>(10);

/// Zero for a type that TIFF does not define.
std::size_t sizeOf(Type type) {
    constexpr std::array<std::size_t, 19> kSizes = {0, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8, 4, 0, 0, 8, 8, 8};
    const auto index = static_cast<std::size_t>(type);
    return index < kSizes.size() ? kSizes[index] : 0;
}

std::size_t wordSizeOf(Type type) { return type == Type::Rational || type == kSignedRational ? 4 : sizeOf(type); }

std::size_t offsetSize(Layout layout) { return layout.bigTiff ? 8 : 4; }
std::size_t countSize(Layout layout) { return layout.bigTiff ? 8 : 2; }
std::size_t entrySize(Layout layout) { return 4 + 2 * offsetSize(layout); }

std::uint64_t decode(std::string_view bytes, bool bigEndian) {
    std::uint64_t value = 0;
    for (std::size_t index = 0; index < bytes.size(); ++index)
        value = value << 8U | static_cast<std::uint8_t>(bytes[bigEndian ? index : bytes.size() - 1 - index]);
    return value;
}

std::string encode(std::uint64_t value, std::size_t size, bool bigEndian) {
    std::string bytes = bigEndianBytes<std::uint64_t>(value).substr(sizeof value - size);
    if (!bigEndian) std::ranges::reverse(bytes);
    return bytes;
}

std::string bytesInOrder(const Field& field, bool bigEndian) {
    std::string bytes = field.bytes.toStdString();
    const std::size_t word = wordSizeOf(field.type);
    if (field.bigEndian != bigEndian)
        for (auto start = bytes.begin(); start != bytes.end(); start += word) std::reverse(start, start + word);
    return bytes;
}

/// Lays out the groups of one directory, each followed by its longer values.
class Writer {
public:
    Writer(Layout layout, std::uint64_t offset) : layout_(layout), start_(offset), end_(offset) {}

    /// Many maker notes count their own offsets from the TIFF header, so they must stay where they were.
    void pin(const Field& note) {
        constexpr std::uint64_t kFurthest = 60'000;  // A JPEG's EXIF holds 64 KiB.
        if (note.origin >= end_ && note.origin + note.bytes.size() < kFurthest) pinned_ = &note;
    }

    std::uint64_t reserve(const Fields& fields) {
        std::uint64_t size = tableSize(fields);
        for (const auto& [tag, field] : fields)
            if (!fitsInEntry(field) && &field != pinned_) size += even(field.bytes.size());
        if (pinned_ != nullptr && end_ + size > pinned_->origin) end_ = end();
        return std::exchange(end_, end_ + size);
    }

    std::uint64_t end() const {
        return pinned_ == nullptr ? end_ : std::max(end_, even(pinned_->origin + pinned_->bytes.size()));
    }

    void write(const Fields& fields, std::uint64_t offset, std::uint64_t next = 0) {
        bytes_.resize(end() - start_);
        std::uint64_t free = offset + tableSize(fields);
        std::string table = number(fields.size(), countSize(layout_));
        for (const auto& [tag, field] : fields) {
            std::string value = bytesInOrder(field, layout_.bigEndian);
            if (!fitsInEntry(field)) {
                const auto at = &field == pinned_ ? field.origin : std::exchange(free, free + even(value.size()));
                put(at, value);
                value = number(at, offsetSize(layout_));
            }
            value.resize(offsetSize(layout_));
            table += number(static_cast<std::uint64_t>(tag), 2) + number(static_cast<std::uint64_t>(field.type), 2) +
                     number(field.count(), offsetSize(layout_)) + value;
        }
        put(offset, table + number(next, offsetSize(layout_)));
    }

    const std::string& bytes() const { return bytes_; }

private:
    static std::uint64_t even(std::uint64_t size) { return size + size % 2; }
    bool fitsInEntry(const Field& field) const { return std::cmp_less_equal(field.bytes.size(), offsetSize(layout_)); }
    std::size_t tableSize(const Fields& fields) const {
        return countSize(layout_) + fields.size() * entrySize(layout_) + offsetSize(layout_);
    }
    std::string number(std::uint64_t value, std::size_t size) const { return encode(value, size, layout_.bigEndian); }
    void put(std::uint64_t offset, std::string_view part) { bytes_.replace(offset - start_, part.size(), part); }

    Layout layout_;
    std::uint64_t start_;
    std::uint64_t end_;
    const Field* pinned_ = nullptr;
    std::string bytes_;
};

}  // namespace

std::size_t Field::count() const { return bytes.size() / sizeOf(type); }

double Field::number(std::size_t index) const {
    const std::string_view value = slice(bytes, index * sizeOf(type), sizeOf(type));
    if (type != Type::Rational) return static_cast<double>(decode(value, bigEndian));
    const auto denominator = static_cast<double>(decode(value.substr(4), bigEndian));
    return denominator == 0 ? 0 : static_cast<double>(decode(value.substr(0, 4), bigEndian)) / denominator;
}

Field Field::integers(Type type, std::span<const std::uint64_t> values) {
    Field field{type};
    for (const std::uint64_t value : values) field.bytes.append(encode(value, sizeOf(type), false));
    return field;
}

Field Field::rational(double value) {
    constexpr double kMost = std::numeric_limits<std::int32_t>::max();
    value = std::clamp(value, 1e-9, kMost);
    std::uint64_t scale = 1'000'000'000;
    while (value * static_cast<double>(scale) > kMost) scale /= 10;
    const std::uint64_t numerator = std::llround(value * static_cast<double>(scale));
    const std::uint64_t common = std::gcd(numerator, scale);
    return {Type::Rational, integers(Type::Long, std::array{numerator / common, scale / common}).bytes};
}

double numberOf(const Fields& fields, Tag tag, double ifAbsent) {
    const auto found = fields.find(tag);
    return found == fields.end() || found->second.bytes.isEmpty() ? ifAbsent : found->second.number();
}

QByteArray bytesOf(const Fields& fields, Tag tag) {
    const auto found = fields.find(tag);
    return found == fields.end() ? QByteArray() : QByteArrayView(found->second.bytes).toByteArray();
}

bool startsLikeTiff(std::string_view bytes) {
    const std::string_view start = bytes.substr(0, 4);
    return start == "II*\0"sv || start == "MM\0*"sv || start == "II+\0"sv || start == "MM\0+"sv;
}

Reader::Reader(std::string_view bytes) : bytes_(bytes), entriesLeft_(bytes.size()) {
    if (!startsLikeTiff(bytes)) throw Error("it has no TIFF header");
    layout_ = {.bigEndian = bytes[0] == 'M', .bigTiff = bytes[2] == '+' || bytes[3] == '+'};
}

Directory Reader::firstPage() { return directoryAt(integerAt(offsetSize(layout_), offsetSize(layout_))); }

std::vector<Directory> Reader::pages() {
    std::vector<Directory> pages;
    std::set<std::uint64_t> seen;
    for (std::uint64_t link = offsetSize(layout_);;) {
        const std::uint64_t offset = integerAt(link, offsetSize(layout_));
        if (offset == 0 || !seen.insert(offset).second) return pages;
        pages.push_back(directoryAt(offset));
        link = offset + countSize(layout_) + integerAt(offset, countSize(layout_)) * entrySize(layout_);
    }
}

Directory Reader::directoryAt(std::uint64_t offset) {
    Directory directory{.offset = offset};
    directory.main = fieldsAt(offset, directory.damaged);
    directory.exif = group(directory.main, Tag::ExifDirectory, directory.damaged);
    directory.gps = group(directory.main, Tag::GpsDirectory, directory.damaged);
    directory.interoperability = group(directory.exif, Tag::InteroperabilityDirectory, directory.damaged);
    return directory;
}

std::uint64_t Reader::integerAt(std::uint64_t offset, std::size_t size) const {
    return decode(slice(bytes_, offset, size), layout_.bigEndian);
}

Fields Reader::fieldsAt(std::uint64_t offset, bool& damaged) {
    const std::size_t word = offsetSize(layout_);
    const std::uint64_t entries = integerAt(offset, countSize(layout_));
    if (entries > entriesLeft_) throwTruncated();
    entriesLeft_ -= entries;

    Fields fields;
    std::uint64_t bytesLeft = bytes_.size();
    for (std::uint64_t index = 0; index < entries; ++index) {
        const std::uint64_t entry = offset + countSize(layout_) + index * entrySize(layout_);
        const auto type = static_cast<Type>(std::min<std::uint64_t>(integerAt(entry + 2, 2), 0xFF));
        const std::uint64_t size = std::min(integerAt(entry + 4, word), bytes_.size() + 1) * sizeOf(type);
        if (size == 0) continue;
        const std::uint64_t origin = size <= word ? entry + 4 + word : integerAt(entry + 4 + word, word);
        if (!holds(bytes_, origin, size) || size > bytesLeft) {
            damaged = true;
            continue;
        }
        bytesLeft -= size;
        fields.emplace(static_cast<Tag>(integerAt(entry, 2)),
                       Field{type, QByteArray::fromRawData(&bytes_[origin], size), layout_.bigEndian, origin});
    }
    return fields;
}

Fields Reader::group(Fields& parent, Tag pointer, bool& damaged) try {
    const double offset = std::min(numberOf(parent, pointer), static_cast<double>(bytes_.size()));
    parent.erase(pointer);
    return offset == 0 ? Fields() : fieldsAt(static_cast<std::uint64_t>(offset), damaged);
} catch (const Error&) {
    damaged = true;
    return {};
}

std::string header(Layout layout, std::uint64_t firstPage) {
    const auto number = [&](std::uint64_t value, std::size_t size) { return encode(value, size, layout.bigEndian); };
    return (layout.bigEndian ? "MM" : "II") +
           (layout.bigTiff ? number(43, 2) + number(8, 2) + number(0, 2) : number(42, 2)) +
           number(firstPage, offsetSize(layout));
}

std::string serialize(Directory directory, Layout layout, std::uint64_t offset, bool last) {
    struct Group {
        const Fields& fields;
        Fields& parent;
        Tag pointer;
    };
    const auto pointerTo = [&](std::uint64_t at) {
        return Field::integer(layout.bigTiff ? Type::Long8 : Type::Long, at);
    };
    const std::array groups = {Group{directory.interoperability, directory.exif, Tag::InteroperabilityDirectory},
                               Group{directory.exif, directory.main, Tag::ExifDirectory},
                               Group{directory.gps, directory.main, Tag::GpsDirectory}};
    for (const auto& [fields, parent, pointer] : groups)
        if (!fields.empty()) parent[pointer] = pointerTo(0);

    Writer writer(layout, offset);
    writer.reserve(directory.main);
    if (const auto note = directory.exif.find(Tag::MakerNote); note != directory.exif.end()) writer.pin(note->second);
    for (const auto& [fields, parent, pointer] : groups) {
        if (fields.empty()) continue;
        const std::uint64_t at = writer.reserve(fields);
        writer.write(fields, at);
        parent[pointer] = pointerTo(at);
    }
    writer.write(directory.main, offset, last ? 0 : writer.end());
    return writer.bytes();
}

}  // namespace warplight::tiff
