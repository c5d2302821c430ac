#include "app/files/document.h"

namespace warplight {

std::size_t Header::bytes() const {
    std::size_t total = 0;
    for (const PageHeader& page : pages) total += page.format.bytes();
    return total;
}

Header headerOf(const Document& document) {
    Header header{.format = document.format};
    for (const Page& page : document.pages) header.pages.push_back({page.image.format(), page.metadata});
    return header;
}

Header headerAfter(const Recipe& recipe, Header header) {
    for (PageHeader& page : header.pages) {
        const Shape input{page.format, {0, fullScale(page.format.sample)}};
        page = {outputShape(recipe, input).format, metadataAfter(recipe, input, page.metadata)};
    }
    return header;
}

}  // namespace warplight
