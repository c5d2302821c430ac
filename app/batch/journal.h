#pragma once

#include <QFile>
#include <filesystem>
#include <mutex>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "app/batch/request.h"
#include "app/batch/stamp.h"

// Each shard appends to its own journal in OUTPUT/.warplight, and reads them all. An output is recorded before it gets
// its name, with the stamp that it will have, so whenever a run dies, each file that it left is known to be its own.

namespace warplight::batch {

constexpr std::string_view kJournalFolder = ".warplight";

/// Where an output came from.
struct Origin {
    Stamp output;
    std::string folder;
    std::string input;  ///< Within `folder`.
    Stamp inputStamp;
    std::string fingerprint;
};

/// What the journals of an output folder say.
class History {
public:
    History() = default;
    /// Throws Error for a journal that cannot be read.
    explicit History(std::filesystem::path outputFolder);

    /// Of the file that now has this name. Null if there is none, or if anyone else has written or changed it.
    const Origin* originOf(const std::string& output) const;
    /// Whether nvJPEG had this input when a run died.
    bool suspects(const std::string& input) const { return inNvJpeg_.contains(input); }

private:
    void read(const std::filesystem::path& journal);

    std::filesystem::path folder_;
    std::unordered_multimap<std::string, Origin> origins_;
    std::unordered_set<std::string> inNvJpeg_;
};

/// Any thread may append. A failure is an Error.
class Journal {
public:
    /// For a request with absolute folders. Throws if another run is at work on the same shard.
    explicit Journal(const Request& request);

    void willWrite(const std::string& output, const Stamp& outputStamp, const std::string& input,
                   const Stamp& inputStamp);
    void entersNvJpeg(const std::string& input);
    void leftNvJpeg(const std::string& input);

private:
    void append(std::initializer_list<std::string> fields);

    std::mutex mutex_;
    QFile file_;
};

}  // namespace warplight::batch
