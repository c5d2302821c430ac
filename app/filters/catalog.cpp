#include "app/filters/catalog.h"

#include <algorithm>
#include <ranges>

#include "app/error.h"
#include "app/text.h"

namespace warplight {
namespace filters {

/// Declares and calls the function in the file of that name, so that a filter needs no header.
#define FILTER(name)          \
    [] {                      \
        extern Filter name(); \
        return name();        \
    }()

// NOLINTNEXTLINE(misc-use-anonymous-namespace): the declarations would belong to that namespace.
static std::vector<Filter> all() {
    return {
        // Convolution
        FILTER(gaussian),
        FILTER(box),
        FILTER(unsharp),
        FILTER(sobel),
        FILTER(laplacian),
        FILTER(dog),
        FILTER(convolve),

        // Histogram
        FILTER(equalize),
        FILTER(clahe),
        FILTER(stretch),
        FILTER(levels),
        FILTER(threshold),

        // Integral image
        FILTER(integral),
        FILTER(localThreshold),
        FILTER(deviation),
        FILTER(flatten),
        FILTER(guided),

        // Rank and edge-preserving
        FILTER(median),
        FILTER(bilateral),
        FILTER(morphology),

        // Geometry and type
        FILTER(resize),
        FILTER(crop),
        FILTER(rotate),
        FILTER(grayscale),
        FILTER(invert),
        FILTER(depth),
    };
}

}  // namespace filters

std::span<const Filter> catalog() {
    static const std::vector<Filter> all = filters::all();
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
