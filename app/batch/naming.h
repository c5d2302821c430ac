#pragma once

#include <span>
#include <string>
#include <string_view>

#include "app/batch/item.h"
#include "app/batch/journal.h"

namespace warplight::batch {

/// Why a file among the inputs is skipped, when a batch from the same folder wrote it.
constexpr const char* kEarlierOutput = "earlier output";

/// A file name without its extension, in which {stem}, {ext} and {folder} stand for those of the input.
class NameTemplate {
public:
    /// Throws UsageError.
    explicit NameTemplate(std::string_view text);

    std::string nameFor(const std::filesystem::path& input) const;

private:
    std::string text_;
};

/// The extension, with its dot, for "png", ".PNG" and the like. Throws UsageError.
std::string parseExtension(std::string_view format);

/// Gives each pending item outputs that no other item has, that are no other input, and that no other input has had
/// before. An item that cannot have its target is told so in a note. `stacks` has the header of each item that is
/// written as several files, and is empty for the others.
void makeOutputsDistinct(std::span<Item> items, std::span<const Header> stacks, const Request& request,
                         const History& history);

}  // namespace warplight::batch
