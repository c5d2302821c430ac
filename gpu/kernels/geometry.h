#pragma once

#include "gpu/runtime/image.h"

namespace warplight {

/// One of the eight ways to turn and flip an image: first the axes are swapped, then the result is mirrored.
struct Orientation {
    bool swapsAxes = false;
    bool mirrorsX = false;  ///< Left becomes right.
    bool mirrorsY = false;  ///< Top becomes bottom.

    /// What makes an image with this EXIF tag upright. Any value but 2 to 8 changes nothing.
    static constexpr Orientation fromExif(int tag) {
        return {.swapsAxes = tag >= 5 && tag <= 8,
                .mirrorsX = tag == 2 || tag == 3 || tag == 6 || tag == 7,
                .mirrorsY = tag == 3 || tag == 4 || tag == 7 || tag == 8};
    }

    constexpr Format resultOf(const Format& source) const {
        return swapsAxes ? source.withSize(source.height, source.width) : source;
    }

    bool operator==(const Orientation&) const = default;
};

namespace gpu {

/// The target has the format `orientation.resultOf(source.format)`.
void reorient(ConstView source, View target, Orientation orientation, const Stream& stream);

/// Fills the target from the source's pixels at (left, top) and beyond, all of which must exist.
void crop(ConstView source, View target, int left, int top, const Stream& stream);

}  // namespace gpu
}  // namespace warplight
