#include "app/files/tags/iptc.h"

#include <algorithm>
#include <array>

#include "app/files/bytes.h"

namespace warplight {
namespace {

constexpr std::uint16_t kIptcResource = 1028;
constexpr std::uint16_t kFirstPathResource = 2000;

std::size_t even(std::size_t size) { return size + size % 2; }

}  // namespace

void readPhotoshopResources(std::string_view resources, Metadata& metadata) try {
    for (std::size_t at = 0; hasAt(resources, at, "8BIM");) {
        const auto id = bigEndianAt<std::uint16_t>(resources, at + 4);
        at += 6 + even(1 + bigEndianAt<std::uint8_t>(resources, at + 6));  // Past the name.
        const std::string_view data = slice(resources, at + 4, bigEndianAt<std::uint32_t>(resources, at));
        at += 4 + even(data.size());
        if (id == kIptcResource) metadata.iptc = QByteArrayView(data).toByteArray();
        if (id == kFirstPathResource) metadata.leftOut.emplace_back("Photoshop's paths");
    }
} catch (const Error&) {
    metadata.leftOut.emplace_back("damaged Photoshop resources");
}

std::string photoshopResourcesOf(std::string_view iptc) {
    const std::string noName(2, '\0');
    std::string resource =
        "8BIM" + bigEndianBytes<std::uint16_t>(kIptcResource) + noName + bigEndianBytes<std::uint32_t>(iptc.size());
    resource += iptc;
    resource.resize(even(resource.size()));
    return resource;
}

QByteArray iptcWithoutLocation(std::string_view iptc) {
    // Record 2's location code and name, city, sub-location, state, country code and country.
    constexpr std::array kPlaces = {0x21A, 0x21B, 0x25A, 0x25C, 0x25F, 0x264, 0x265};
    constexpr std::size_t kHeaderSize = 5;
    QByteArray kept;
    while (iptc.size() >= kHeaderSize && iptc.front() == '\x1C') {
        const std::string_view record = iptc.substr(0, kHeaderSize + bigEndianAt<std::uint16_t>(iptc, 3));
        if (!std::ranges::contains(kPlaces, bigEndianAt<std::uint16_t>(iptc, 1))) kept.append(record);
        iptc.remove_prefix(record.size());
    }
    return kept;
}

}  // namespace warplight
