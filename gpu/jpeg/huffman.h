#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace warplight::gpu {

/// One of a JPEG's Huffman tables, arranged to step over coefficients without decoding them. Bits are passed at the
/// top of a 64-bit word.
class HuffmanTable {
public:
    static constexpr int kLongestCode = 16;

    struct Symbol {
        std::uint8_t codeBits = 0;  ///< 0 where the bits are no code.
        std::uint8_t value = 0;
    };

    /// All the AC symbols whose codes lie in the next 12 bits: one look-up steps over two or three of them.
    struct Run {
        static constexpr int kNone = 64;        ///< As `advance`: take one symbol instead.
        static constexpr int kEndsBlock = 128;  ///< Added to `advance`.

        std::uint8_t bits = 0;
        std::uint8_t advance = kNone;  ///< In coefficients.
    };

    /// From the number of codes of each length, and their values. Nothing if that is no prefix code, or has a value
    /// that a baseline stream cannot.
    static std::optional<HuffmanTable> make(std::span<const std::uint8_t> counts, std::span<const std::uint8_t> values,
                                            bool forAc);

    Symbol symbolAt(std::uint64_t bits) const;
    Run runAt(std::uint64_t bits) const { return runs_[bits >> (64 - kRunBits)]; }

private:
    static constexpr int kShortBits = 8;
    static constexpr int kRunBits = 12;

    Symbol search(std::uint64_t bits, int shortest) const;
    Run measureRun(std::uint64_t bits) const;

    std::array<int, kLongestCode + 1> codeEnds_{};      ///< For each length, one past its last code.
    std::array<int, kLongestCode + 1> valueOffsets_{};  ///< For each length, from a code to its place in `values_`.
    std::vector<std::uint8_t> values_;
    std::array<Symbol, 1U << kShortBits> shortCodes_;
    std::vector<Run> runs_;
};

struct BlockCoding {
    const HuffmanTable* dc;
    const HuffmanTable* ac;
};

/// A sequential scan: `units` minimum coded units, each of the same blocks.
struct Scan {
    std::vector<BlockCoding> blocks;
    int units = 0;
    int unitsPerRestart = 0;  ///< 0 without restart markers.
};

/// The length of the entropy-coded data that `bytes` starts with, if it holds exactly the blocks of the scan.
std::optional<std::size_t> measureScan(const Scan& scan, std::span<const std::uint8_t> bytes);

}  // namespace warplight::gpu
