#include "app/files/numpy.h"

#include "gpu/kernels/arithmetic.h"

namespace warplight {

std::string numpyHeader(std::string_view type, std::span<const std::size_t> shape) {
    using namespace std::string_literals;
    constexpr std::size_t kAlignment = 64;
    const std::string magic = "\x93NUMPY\x01\x00"s;
    const std::size_t before = magic.size() + 2;

    std::string text = "{'descr': '" + std::string(type) + "', 'fortran_order': False, 'shape': (";
    for (const std::size_t length : shape) text += std::to_string(length) + ", ";
    text += ")}";
    text.resize(roundUp(before + text.size() + 1, kAlignment) - before, ' ');
    text.back() = '\n';
    return magic + static_cast<char>(text.size() % 256) + static_cast<char>(text.size() / 256) + text;
}

}  // namespace warplight
