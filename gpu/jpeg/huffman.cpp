#include "gpu/jpeg/huffman.h"

namespace warplight::gpu {
namespace {

std::optional<HuffmanTable::Symbol> symbolOf(int codeBits, std::uint8_t value, bool forAc) {
    constexpr int kMostDcBits = 11;
    constexpr int kMostAcBits = 10;
    constexpr std::uint8_t kEndOfBlock = 0x00;
    constexpr std::uint8_t kSixteenZeros = 0xF0;

    const int zeros = forAc ? value / 16 : 0;
    const int bits = forAc ? value % 16 : value;
    if (bits > (forAc ? kMostAcBits : kMostDcBits) || (bits == 0 && zeros > 0 && value != kSixteenZeros)) return {};
    return {{static_cast<std::uint8_t>(codeBits), static_cast<std::uint8_t>(codeBits + bits),
             static_cast<std::uint8_t>(forAc && value == kEndOfBlock ? 0 : zeros + 1)}};
}

}  // namespace

std::optional<HuffmanTable> HuffmanTable::make(std::span<const std::uint8_t> counts,
                                               std::span<const std::uint8_t> values, bool forAc) {
    HuffmanTable table;
    for (int length = 1, code = 0; length <= kLongestCode; ++length, code *= 2) {
        table.offsets_[length] = static_cast<int>(table.symbols_.size()) - code;
        for (const std::uint8_t value : values.subspan(table.symbols_.size(), counts[length - 1])) {
            const std::optional<Symbol> symbol = symbolOf(length, value, forAc);
            if (!symbol || ++code >= 1 << length) return {};  // The code of all ones is reserved.
            table.symbols_.push_back(*symbol);
        }
        table.codeEnds_[length] = code;
    }
    for (std::uint64_t prefix = 0; prefix < table.shortCodes_.size(); ++prefix) {
        const Symbol symbol = table.search(prefix << (64 - kShortBits), 1);
        if (symbol.codeBits <= kShortBits) table.shortCodes_[prefix] = symbol;
    }
    return table;
}

HuffmanTable::Symbol HuffmanTable::search(std::uint64_t bits, int shortest) const {
    for (int length = shortest; length <= kLongestCode; ++length) {
        const auto code = static_cast<int>(bits >> (64 - length));
        if (code < codeEnds_[length]) return symbols_[code + offsets_[length]];
    }
    return {};
}

}  // namespace warplight::gpu
