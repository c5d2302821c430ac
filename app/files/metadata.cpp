#include "app/files/metadata.h"

namespace warplight {

Metadata metadataAfter(const Recipe& recipe, const Shape& input, Metadata metadata) {
    if (outputShape(recipe, input).format != input.format) metadata.resolution.reset();
    return metadata;
}

}  // namespace warplight
