#include "gpu/jpeg/scan.h"

#include <algorithm>
#include <cstring>
#include <limits>
#include <map>
#include <utility>

#include <endian.h>

// This check is most of what the host does for a JPEG on the GPU route. Each look-up needs the result of the one
// before, so a core that follows one chain of codes mostly waits. Here it follows four at once, without branches:
// four restart intervals, or the four quarters of a long one.

namespace warplight::gpu {
namespace {

constexpr int kLanes = 4;
constexpr unsigned kCoefficients = 64;
constexpr unsigned kEndsBlock = 2 * kCoefficients;
constexpr unsigned kRunBits = 11;
constexpr std::size_t kMostBitsInAStep = 32;

/// All the symbols whose codes lie in the next `kRunBits`, which are two or three as a rule.
struct Run {
    std::uint8_t bits = 0;
    std::uint8_t advance = kCoefficients;  ///< In coefficients, plus `kEndsBlock` if it does. This is no run at all.
};

std::vector<Run> runsOf(const HuffmanTable& first, const HuffmanTable& rest) {
    std::vector<Run> runs(1U << kRunBits);
    for (std::uint64_t prefix = 0; Run& run : runs) {
        const std::uint64_t bits = prefix++ << (64 - kRunBits);
        for (unsigned used = 0, advance = 0; advance < kCoefficients;) {
            const HuffmanTable::Symbol symbol = (used == 0 ? first : rest).symbolAt(bits << used);
            if (symbol.codeBits == 0 || used + symbol.codeBits > kRunBits) break;
            used += symbol.bits;
            advance += symbol.advance == 0 ? kEndsBlock : symbol.advance;
            if (advance % kEndsBlock >= kCoefficients) break;
            run = {static_cast<std::uint8_t>(used), static_cast<std::uint8_t>(advance)};
        }
    }
    return runs;
}

/// A place in a unit: at the start of one of its blocks, or within it.
struct Place {
    const Run* runs;
    std::array<const Place*, 2> next;  ///< After a step that does not end the block, and after one that does.
    const HuffmanTable* table;
};

struct Cursor {
    std::size_t bit = 0;
    const Place* place = nullptr;
    unsigned coefficient = 0;
    std::size_t blocks = 0;  ///< Passed so far.
    std::size_t faults = 0;
};

/// The data between two markers.
struct Interval {
    std::size_t firstBit;
    std::size_t endBit;
    std::size_t blocks;

    /// Up to here, no cursor has passed the last block of a sound interval.
    std::size_t innerBit() const { return endBit - 8; }
};

template <class T>
using Lanes = std::array<T, kLanes>;

class Walk {
public:
    /// `bytes` can be read for a word and a step beyond the last interval.
    Walk(std::span<const BlockCoding> blocks, const std::uint8_t* bytes) : bytes_(bytes), places_(2 * blocks.size()) {
        for (std::size_t index = 0; index < places_.size(); ++index) {
            const auto [dc, ac] = blocks[index / 2];
            const HuffmanTable* table = index % 2 == 0 ? dc : ac;
            std::vector<Run>& runs = runs_[{table, ac}];
            if (runs.empty()) runs = runsOf(*table, *ac);
            const std::size_t within = index | 1U;
            places_[index] = {runs.data(), {&places_[within], &places_[(within + 1) % places_.size()]}, table};
        }
    }

    bool accepts(std::span<const Interval> intervals) const {
        for (; intervals.size() >= kLanes; intervals = intervals.subspan(kLanes)) {
            Lanes<Cursor> cursors;
            Lanes<std::size_t> limits;
            for (int lane = 0; lane < kLanes; ++lane) {
                cursors[lane] = startAt(intervals[lane].firstBit);
                limits[lane] = intervals[lane].innerBit();
            }
            walkTowards(cursors, limits);
            for (int lane = 0; lane < kLanes; ++lane)
                if (!finishes(cursors[lane], intervals[lane])) return false;
        }
        return std::ranges::all_of(intervals, [&](const Interval& one) { return finishes(walkInQuarters(one), one); });
    }

private:
    Cursor startAt(std::size_t bit) const { return {bit, places_.data()}; }

    std::uint64_t bitsAt(std::size_t bit) const {
        std::uint64_t word = 0;
        std::memcpy(&word, bytes_ + bit / 8, sizeof word);
        return be64toh(word) << (bit % 8);
    }

    [[gnu::always_inline]] void step(Cursor& cursor) const {
        const std::uint64_t bits = bitsAt(cursor.bit);
        const Run& run = cursor.place->runs[bits >> (64 - kRunBits)];
        unsigned length = run.bits;
        unsigned reached = cursor.coefficient + run.advance;
        if ((reached & kCoefficients) != 0) [[unlikely]] {  // A long code, or a block that is full before the run ends.
            const HuffmanTable::Symbol symbol = cursor.place->table->symbolAt(bits);
            length = std::max<unsigned>(symbol.bits, 1);
            reached = cursor.coefficient + symbol.advance;
            cursor.faults += symbol.codeBits == 0 || reached > kCoefficients ? 1 : 0;
            if (symbol.advance == 0 || reached >= kCoefficients) reached = kEndsBlock;
        }
        const unsigned ends = reached / kEndsBlock;
        cursor.bit += length;
        cursor.place = cursor.place->next[ends];
        cursor.coefficient = reached & (ends - 1);
        cursor.blocks += ends;
    }

    void stepTogether(Lanes<Cursor>& cursors, std::size_t steps) const {
        auto [first, second, third, fourth] = cursors;  // Copies stay in registers.
        for (; steps > 0; --steps) {
            step(first);
            step(second);
            step(third);
            step(fourth);
        }
        cursors = {first, second, third, fourth};
    }

    /// Until one of them is about to pass its limit.
    void walkTowards(Lanes<Cursor>& cursors, const Lanes<std::size_t>& limits) const {
        for (;;) {
            std::size_t room = std::numeric_limits<std::size_t>::max();
            for (int lane = 0; lane < kLanes; ++lane) room = std::min(room, limits[lane] - cursors[lane].bit);
            if (room < kMostBitsInAStep) return;
            stepTogether(cursors, room / kMostBitsInAStep);
        }
    }

    /// A scout that starts at any bit soon falls into step with the codes, and walks its quarter from there. What it
    /// found counts only if the true cursor arrives at the same bit and place, so a wrong guess costs nothing but time.
    Cursor walkInQuarters(const Interval& interval) const {
        constexpr std::size_t kStepsToFallIn = 2048;
        const std::size_t quarter = (interval.innerBit() - interval.firstBit) / kLanes;
        Cursor cursor = startAt(interval.firstBit);
        if (quarter < (kStepsToFallIn + kCoefficients) * kMostBitsInAStep) return cursor;

        Lanes<Cursor> scouts;
        Lanes<std::size_t> limits;
        for (int lane = 0; lane < kLanes; ++lane) {
            scouts[lane] = startAt(interval.firstBit + lane * quarter);
            limits[lane] = scouts[lane].bit + quarter;
        }
        stepTogether(scouts, kStepsToFallIn);
        for (Cursor& scout : scouts) {
            while (scout.coefficient != 0) step(scout);
            scout = {scout.bit, scout.place};
        }
        const Lanes<Cursor> starts = scouts;
        walkTowards(scouts, limits);

        for (int lane = 0; lane < kLanes; ++lane) {
            while (cursor.bit < starts[lane].bit) step(cursor);
            if (cursor.bit != starts[lane].bit || cursor.place != starts[lane].place) continue;
            scouts[lane].blocks += cursor.blocks;
            scouts[lane].faults += cursor.faults;
            cursor = scouts[lane];
        }
        return cursor;
    }

    /// Whether the interval's last block ends in its last byte.
    bool finishes(Cursor cursor, const Interval& interval) const {
        while (cursor.blocks < interval.blocks && cursor.bit < interval.endBit) step(cursor);
        return cursor.faults == 0 && cursor.blocks == interval.blocks && cursor.bit > interval.innerBit() &&
               cursor.bit <= interval.endBit;
    }

    const std::uint8_t* bytes_;
    std::map<std::pair<const HuffmanTable*, const HuffmanTable*>, std::vector<Run>> runs_;
    std::vector<Place> places_;
};

/// Appends the bytes before the next marker without their stuffed zeros, and returns where that marker is.
std::optional<std::size_t> unstuff(std::span<const std::uint8_t> bytes, std::size_t position,
                                   std::vector<std::uint8_t>& plain) {
    constexpr std::uint8_t kMarker = 0xFF;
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

std::optional<std::size_t> measureScan(const Scan& scan, std::span<const std::uint8_t> bytes) {
    constexpr std::uint8_t kFirstRestart = 0xD0;
    constexpr std::size_t kPaddingBytes = 16;
    const int unitsEach = scan.unitsPerRestart > 0 ? scan.unitsPerRestart : scan.units;
    std::vector<std::uint8_t> plain;
    plain.reserve(bytes.size() + kPaddingBytes);
    std::vector<Interval> intervals;
    std::size_t position = 0;
    for (int unitsLeft = scan.units; unitsLeft > 0; unitsLeft -= unitsEach) {
        if (!intervals.empty()) {
            if (bytes[position + 1] != kFirstRestart + (intervals.size() - 1) % 8) return {};
            position += 2;
        }
        const std::size_t first = plain.size();
        const std::optional<std::size_t> marker = unstuff(bytes, position, plain);
        if (!marker || plain.size() == first) return {};
        position = *marker;
        intervals.push_back({8 * first, 8 * plain.size(), std::min(unitsEach, unitsLeft) * scan.blocks.size()});
    }
    plain.resize(plain.size() + kPaddingBytes);
    if (!Walk(scan.blocks, plain.data()).accepts(intervals)) return {};
    return position;
}

}  // namespace warplight::gpu
