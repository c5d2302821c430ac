#pragma once

#include <opencv2/core/base.hpp>

#include "app/filters/parameter.h"
#include "gpu/kernels/border.h"

namespace warplight {

inline Choice borderParameter() {
    return {.key = "border", .help = "What lies outside the image", .options = {"mirror", "clamp", "zero"}};
}

inline Border borderOf(const Values& values) {
    if (!values.has("border") || values.is("border", "mirror")) return Border::Mirror;
    return values.is("border", "clamp") ? Border::Clamp : Border::Zero;
}

inline int openCvBorder(Border border) {
    if (border == Border::Mirror) return cv::BORDER_REFLECT_101;
    return border == Border::Clamp ? cv::BORDER_REPLICATE : cv::BORDER_CONSTANT;
}

}  // namespace warplight
