#include "gpu/jpeg/huffman.h"

#include <algorithm>
#include <cstring>

#include <endian.h>

namespace warplight::gpu {
namespace {

constexpr int kCoefficients = 64;
constexpr int kMostDcBits = 11;
constexpr int kMostAcBits = 10;
constexpr std::uint8_t kEndOfBlock = 0x00;
constexpr std::uint8_t kSixteenZeros = 0xF0;
constexpr std::uint8_t kMarker = 0xFF;
constexpr std::uint8_t kFirstRestart = 0xD0;

/// More than the longest unit, so that the reader need not look for the end inside one.
constexpr std::size_t kPaddingBytes = 4096;

int magnitudeBits(std::uint8_t ac) { return ac % 16; }
int coefficientsOf(std::uint8_t ac) { return ac / 16 + 1; }

bool isLegalDc(std::uint8_t dc) { return dc <= kMostDcBits; }

bool isLegalAc(std::uint8_t ac) {
    const int bits = magnitudeBits(ac);
    return bits > 0 ? bits <= kMostAcBits : ac == kEndOfBlock || ac == kSixteenZeros;
}

class BitReader {
public:
    explicit BitReader(const std::uint8_t* bytes) : start_(bytes), next_(bytes) {}

    /// Makes at least 56 bits available, which is two symbols, without a branch.
    void refill() {
        std::uint64_t word = 0;
        std::memcpy(&word, next_, sizeof word);
        bits_ |= be64toh(word) >> count_;
        next_ += (63 - count_) / 8;
        count_ |= 56U;
    }

    std::uint64_t bits() const { return bits_; }

    void skip(unsigned count) {
        bits_ <<= count;
        count_ -= count;
    }

    std::size_t bytesBegun() const { return next_ - start_ - count_ / 8; }

private:
    const std::uint8_t* start_;
    const std::uint8_t* next_;
    std::uint64_t bits_ = 0;
    unsigned count_ = 0;
};

bool skipBlock(const BlockCoding& coding, BitReader& reader) {
    reader.refill();
    const HuffmanTable::Symbol dc = coding.dc->symbolAt(reader.bits());
    if (dc.codeBits == 0) return false;
    reader.skip(dc.codeBits + dc.value);

    int index = 1;
    while (index < kCoefficients) {
        // Each look-up needs only bits that are there already, so the refill beside it adds no latency.
        const HuffmanTable::Run run = coding.ac->runAt(reader.bits());
        reader.refill();
        if (index + run.advance < kCoefficients) [[likely]] {
            reader.skip(run.bits);
            index += run.advance;
            continue;
        }
        if (const int before = run.advance - HuffmanTable::Run::kEndsBlock;
            before >= 0 && index + before < kCoefficients) {
            reader.skip(run.bits);
            return true;
        }
        const HuffmanTable::Symbol ac = coding.ac->symbolAt(reader.bits());
        if (ac.codeBits == 0) return false;
        reader.skip(ac.codeBits + magnitudeBits(ac.value));
        if (ac.value == kEndOfBlock) return true;
        index += coefficientsOf(ac.value);
    }
    return index == kCoefficients;
}

bool holdsExactly(const std::uint8_t* padded, std::size_t size, std::span<const BlockCoding> blocks, int units) {
    BitReader reader(padded);
    for (int unit = 0; unit < units; ++unit) {
        for (const BlockCoding& coding : blocks)
            if (!skipBlock(coding, reader)) return false;
        if (reader.bytesBegun() > size) return false;
    }
    return reader.bytesBegun() == size;
}

/// Copies the bytes before the next marker without their stuffed zeros, and returns where that marker is.
std::optional<std::size_t> unstuff(std::span<const std::uint8_t> bytes, std::size_t position,
                                   std::vector<std::uint8_t>& plain) {
    plain.clear();
    while (position + 1 < bytes.size()) {
        const std::uint8_t* first = &bytes[position];
        const auto* marker = static_cast<const std::uint8_t*>(std::memchr(first, kMarker, bytes.size() - position - 1));
        if (marker == nullptr) break;
        const bool stuffed = marker[1] == 0;
        plain.insert(plain.end(), first, stuffed ? marker + 1 : marker);
        position = marker - bytes.data();
        if (!stuffed) return position;
        position += 2;
    }
    return {};
}

}  // namespace

std::optional<HuffmanTable> HuffmanTable::make(std::span<const std::uint8_t> counts,
                                               std::span<const std::uint8_t> values, bool forAc) {
    if (!std::ranges::all_of(values, forAc ? isLegalAc : isLegalDc)) return {};
    HuffmanTable table;
    table.values_.assign(values.begin(), values.end());
    int code = 0;
    int assigned = 0;
    for (int length = 1; length <= kLongestCode; ++length) {
        table.valueOffsets_[length] = assigned - code;
        code += counts[length - 1];
        assigned += counts[length - 1];
        if (code >= 1 << length) return {};  // The code of all ones is reserved.
        table.codeEnds_[length] = code;
        code *= 2;
    }
    for (std::uint64_t prefix = 0; prefix < table.shortCodes_.size(); ++prefix) {
        const Symbol symbol = table.search(prefix << (64 - kShortBits), 1);
        if (symbol.codeBits <= kShortBits) table.shortCodes_[prefix] = symbol;
    }
    for (std::uint64_t prefix = 0; forAc && prefix < 1U << kRunBits; ++prefix)
        table.runs_.push_back(table.measureRun(prefix << (64 - kRunBits)));
    return table;
}

HuffmanTable::Symbol HuffmanTable::symbolAt(std::uint64_t bits) const {
    const Symbol symbol = shortCodes_[bits >> (64 - kShortBits)];
    return symbol.codeBits > 0 ? symbol : search(bits, kShortBits + 1);
}

HuffmanTable::Symbol HuffmanTable::search(std::uint64_t bits, int shortest) const {
    for (int length = shortest; length <= kLongestCode; ++length) {
        const auto code = static_cast<int>(bits >> (64 - length));
        if (code < codeEnds_[length]) return {static_cast<std::uint8_t>(length), values_[code + valueOffsets_[length]]};
    }
    return {};
}

HuffmanTable::Run HuffmanTable::measureRun(std::uint64_t bits) const {
    int used = 0;
    int advance = 0;
    while (advance < kCoefficients) {
        const Symbol symbol = symbolAt(bits << used);
        if (symbol.codeBits == 0 || used + symbol.codeBits > kRunBits) break;
        used += symbol.codeBits + magnitudeBits(symbol.value);
        advance += symbol.value == kEndOfBlock ? Run::kEndsBlock : coefficientsOf(symbol.value);
    }
    return used == 0 ? Run{} : Run{static_cast<std::uint8_t>(used), static_cast<std::uint8_t>(advance)};
}

std::optional<std::size_t> measureScan(const Scan& scan, std::span<const std::uint8_t> bytes) {
    const int unitsEach = scan.unitsPerRestart > 0 ? scan.unitsPerRestart : scan.units;
    std::vector<std::uint8_t> plain;
    plain.reserve(bytes.size() + kPaddingBytes);
    std::size_t position = 0;
    for (int interval = 0, unitsLeft = scan.units;; ++interval) {
        const std::optional<std::size_t> marker = unstuff(bytes, position, plain);
        if (!marker) return {};
        const std::size_t size = plain.size();
        plain.resize(size + kPaddingBytes);
        if (!holdsExactly(plain.data(), size, scan.blocks, std::min(unitsEach, unitsLeft))) return {};
        unitsLeft -= unitsEach;
        if (unitsLeft <= 0) return marker;
        if (bytes[*marker + 1] != kFirstRestart + interval % 8) return {};
        position = *marker + 2;
    }
}

}  // namespace warplight::gpu
