#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "app/batch/stamp.h"

namespace warplight::batch {

enum class Status : std::uint8_t { Pending, Working, Done, DoneEarlier, Skipped, Failed };

/// What a file's time goes to. The host's codecs read as they decode and write as they encode, so they have it all.
enum class Stage : std::uint8_t { Wait, Read, Decode, Filter, Encode, Write };

constexpr std::array<std::string_view, 6> kStatusNames{"pending",      "working", "done",
                                                       "done earlier", "skipped", "failed"};
constexpr std::array<std::string_view, 6> kStageNames{"wait", "read", "decode", "filter", "encode", "write"};

constexpr std::string_view nameOf(Status status) { return kStatusNames[std::to_underlying(status)]; }

using StageSeconds = std::array<double, kStageNames.size()>;

/// Something found in the input folder, and what becomes of it. Paths are relative to the request's folders.
struct Item {
    std::string input;
    Stamp stamp;

    std::string target;                ///< The name that the writer is given.
    std::vector<std::string> outputs;  ///< The target, or numbered names for the pages of a stack.
    bool replacesOwnOutput = false;
    bool postponed = false;     ///< It stays pending in this run.
    bool avoidsNvJpeg = false;  ///< It was there when an earlier run died.

    Status status = Status::Pending;
    std::string cause;               ///< Of a skip or a failure.
    std::vector<std::string> notes;  ///< Another name, something lost, another route.
    std::string_view decoder;
    std::string_view backend;
    StageSeconds seconds{};

    bool mayBeAThumbnail() const { return stamp.bytes <= 100'000; }
    void note(const std::string& text) {
        if (!std::ranges::contains(notes, text)) notes.push_back(text);
    }
    void skip(std::string why) { settle(Status::Skipped, std::move(why)); }
    void fail(std::string why) { settle(Status::Failed, std::move(why)); }

private:
    void settle(Status outcome, std::string why) {
        status = outcome;
        cause = std::move(why);
    }
};

}  // namespace warplight::batch
