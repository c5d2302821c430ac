#pragma once

#include <cstddef>
#include <vector>

#include "app/files/formats.h"
#include "app/files/metadata.h"
#include "app/image/image.h"

namespace warplight {

struct Page {
    Image image;  ///< Upright.
    Metadata metadata;
};

/// The pages of a stack, the frames of an animation, or one picture. Copies share the pixels.
struct Document {
    std::vector<Page> pages;
    FileFormat format = FileFormat::Png;  ///< Of the file that it came from.
};

struct PageHeader {
    Format format;  ///< As it is once read: upright, and grey or RGB.
    Metadata metadata;
};

/// A document without its pixels.
struct Header {
    std::vector<PageHeader> pages;
    FileFormat format = FileFormat::Png;

    /// Of all pages' pixels.
    std::size_t bytes() const;
};

Header headerOf(const Document& document);

/// The header of what `recipe` makes of each page. Throws Error if a step does not suit one.
Header headerAfter(const Recipe& recipe, Header header);

}  // namespace warplight
