#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace warplight::gpu {

/// One of a JPEG's Huffman tables, for stepping over coefficients without decoding them.
class HuffmanTable {
public:
    static constexpr int kLongestCode = 16;

    struct Symbol {
        std::uint8_t codeBits = 0;  ///< 0 where the bits are no code.
        std::uint8_t bits = 0;      ///< Of the code and the coefficient after it.
        std::uint8_t advance = 0;   ///< In coefficients, or 0 at the end of a block.
    };

    /// From the number of codes of each length, and their values. Nothing if that is no prefix code, or has a value
    /// that a baseline stream cannot.
    static std::optional<HuffmanTable> make(std::span<const std::uint8_t> counts, std::span<const std::uint8_t> values,
                                            bool forAc);

    /// The symbol whose code is at the top of the word.
    Symbol symbolAt(std::uint64_t bits) const {
        const Symbol symbol = shortCodes_[bits >> (64 - kShortBits)];
        return symbol.codeBits > 0 ? symbol : search(bits, kShortBits + 1);
    }

private:
    static constexpr int kShortBits = 8;

    Symbol search(std::uint64_t bits, int shortest) const;

    std::array<int, kLongestCode + 1> codeEnds_{};  ///< For each length, one past its last code.
    std::array<int, kLongestCode + 1> offsets_{};   ///< For each length, from a code to its place in `symbols_`.
    std::vector<Symbol> symbols_;
    std::array<Symbol, 1U << kShortBits> shortCodes_;
};

}  // namespace warplight::gpu
