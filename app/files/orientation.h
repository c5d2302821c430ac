#pragma once

#include "app/files/metadata.h"

// Orientations are EXIF's, from 1 to 8.

namespace warplight {

/// The step that stands an image upright. For orientation 1 it is bypassed.
Step uprightStep(int orientation);

Format uprightFormat(const Format& stored, int orientation);
std::optional<Resolution> uprightResolution(std::optional<Resolution> stored, int orientation);

}  // namespace warplight
