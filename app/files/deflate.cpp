#include "app/files/deflate.h"

#include <algorithm>
#include <memory>

#include <libdeflate.h>

#include "app/error.h"

namespace warplight {

QByteArray deflated(std::string_view bytes) {
    constexpr int kLevel = 1;  // Differences of noisy pixels hold few repeats, so a harder search gains little.
    thread_local const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
        libdeflate_alloc_compressor(kLevel), libdeflate_free_compressor);
    QByteArray stream(libdeflate_zlib_compress_bound(compressor.get(), bytes.size()), Qt::Uninitialized);
    stream.resize(libdeflate_zlib_compress(compressor.get(), bytes.data(), bytes.size(), stream.data(), stream.size()));
    return stream;
}

QByteArray inflated(std::string_view stream) {
    constexpr std::size_t kGreatestRatio = 1032;
    constexpr std::size_t kLongest = std::size_t{64} << 20U;
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> decompressor(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    QByteArray bytes(std::min(stream.size() * kGreatestRatio, kLongest), Qt::Uninitialized);
    std::size_t size = 0;
    if (libdeflate_zlib_decompress(decompressor.get(), stream.data(), stream.size(), bytes.data(), bytes.size(),
                                   &size) != LIBDEFLATE_SUCCESS)
        throw Error("the file is damaged: its compressed metadata cannot be unpacked");
    bytes.resize(size);
    bytes.squeeze();
    return bytes;
}

}  // namespace warplight
