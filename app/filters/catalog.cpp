#include "app/filters/catalog.h"

#include <algorithm>
#include <ranges>

#include "app/error.h"
#include "app/text.h"

namespace warplight {
namespace filters {

// Each is defined in the file of its name.

// Convolution
Filter gaussian();
Filter box();
Filter unsharp();
Filter sobel();
Filter laplacian();
Filter dog();
Filter convolve();

// Histogram
Filter equalize();
Filter clahe();
Filter stretch();
Filter levels();
Filter threshold();

// Integral image
Filter integral();
Filter localThreshold();
Filter deviation();
Filter flatten();
Filter guided();

// Rank and edge-preserving
Filter median();
Filter bilateral();
Filter morphology();

// Geometry and type
Filter resize();
Filter crop();
Filter rotate();
Filter grayscale();
Filter invert();
Filter depth();

}  // namespace filters

std::span<const Filter> catalog() {
    using namespace filters;
    static const std::vector<Filter> all = {
        // Convolution
        gaussian(),
        box(),
        unsharp(),
        sobel(),
        laplacian(),
        dog(),
        convolve(),

        // Histogram
        equalize(),
        clahe(),
        stretch(),
        levels(),
        threshold(),

        // Integral image
        integral(),
        localThreshold(),
        deviation(),
        flatten(),
        guided(),

        // Rank and edge-preserving
        median(),
        bilateral(),
        morphology(),

        // Geometry and type
        resize(),
        crop(),
        rotate(),
        grayscale(),
        invert(),
        depth(),
    };
    return all;
}

const Filter& findFilter(std::string_view id) {
    const auto filter = std::ranges::find(catalog(), id, &Filter::id);
    if (filter != catalog().end()) return *filter;
    throw UsageError("unknown filter '" + std::string(id) + "'; the filters are " +
                     join(catalog() | std::views::transform(&Filter::id), ", "));
}

std::string_view titleOf(Family family) {
    switch (family) {
        case Family::Convolution:
            return "Convolution";
        case Family::Histogram:
            return "Histogram";
        case Family::Integral:
            return "Integral image";
        case Family::Rank:
            return "Rank and edge-preserving";
        case Family::Geometry:
            return "Geometry and type";
    }
    return {};
}

}  // namespace warplight
