#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "app/files/document.h"
#include "app/files/limits.h"

// What becomes of a page in a format that cannot hold all of it.

namespace warplight {

/// What a writable format holds.
struct Container {
    /// Only PNM's kinds differ by their extension, which is in lower case.
    explicit Container(FileFormat chosen, std::string_view extension = {});

    FileFormat format;
    std::string_view name;
    Sample shallowest = Sample::U8;
    Sample deepest = Sample::U8;
    std::vector<int> channelCounts = {1, 2, 3, 4};
    bool bilevel = false;
    int longestSide = kLongestSide;
};

struct Fitted {
    PageHeader page;                 ///< Its metadata's `leftOut` names what has no place.
    std::vector<std::string> notes;  ///< One line for each change to the pixels.
};

/// Throws an Error, which names the cause but not the file, if the page is too large.
Fitted fit(const PageHeader& page, const Container& container, Strip strip);

/// To the channels and sample type that `fit` chose.
Image convert(Image image, const Format& format);

}  // namespace warplight
