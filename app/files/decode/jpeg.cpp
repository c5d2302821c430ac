#include "app/files/jpeg.h"

#include <QScopeGuard>
#include <algorithm>
#include <array>
#include <bit>
#include <cstdio>

#include <jconfig.h>  // The numbers of the messages depend on it.
#include <jerror.h>
#include <jpeglib.h>
#include <opencv2/core.hpp>

#include "app/files/bytes.h"
#include "app/files/decode/decoders.h"
#include "app/files/decode/inks.h"

// By libjpeg itself: starting libvips takes half as long as decoding a photograph, and it hides what a warning is of.

namespace warplight::decode {
namespace {

[[noreturn]] void throwCause(j_common_ptr decoder) {
    std::array<char, JMSG_LENGTH_MAX> cause{};
    decoder->err->format_message(decoder, cause.data());
    throwDamaged(cause.data());
}

/// Bytes that the last scan leaves over are padding only if they are all alike. Damage that makes the decoder lose its
/// place leaves real data.
bool isPadding(const jpeg_error_mgr& message, std::string_view jpeg) {
    if (message.msg_code != JWRN_EXTRANEOUS_DATA || message.msg_parm.i[1] != JPEG_EOI) return false;
    const std::size_t end = jpeg.find_last_not_of('\xFF', jpeg.size() - 2) + 1;
    const std::size_t count = std::min<std::size_t>(message.msg_parm.i[0], end);
    return jpeg.substr(end - count, count).find_first_not_of(jpeg[end - 1]) == std::string_view::npos;
}

void throwWarning(j_common_ptr decoder, int level) {
    if (level < 0 && !isPadding(*decoder->err, *static_cast<const std::string*>(decoder->client_data)))
        throwCause(decoder);
}

/// Grey, RGB, or CMYK with 255 for full ink.
cv::Mat decompress(std::string_view bytes, int shrink, const Job& job) {
    // libjpeg warns alike of damage and of harmless stray bytes between segments, so it gets a copy without those.
    std::string bare = bareJpeg(bytes);
    jpeg_error_mgr errors{};
    jpeg_decompress_struct decoder{.err = jpeg_std_error(&errors), .client_data = &bare};
    errors.error_exit = throwCause;
    errors.emit_message = throwWarning;
    jpeg_create_decompress(&decoder);
    const auto destroy = qScopeGuard([&] { jpeg_destroy_decompress(&decoder); });
    jpeg_mem_src(&decoder, reinterpret_cast<const unsigned char*>(bare.data()), bare.size());
    jpeg_read_header(&decoder, TRUE);
    decoder.scale_denom = shrink;
    jpeg_start_decompress(&decoder);

    constexpr int kRowsBetweenReports = 64;
    cv::Mat pixels = allocatePixels(
        {static_cast<int>(decoder.output_width), static_cast<int>(decoder.output_height), decoder.output_components});
    for (int y = 0; y < pixels.rows; ++y) {
        job.throwIfStopped();
        JSAMPROW row = pixels.ptr(y);
        jpeg_read_scanlines(&decoder, &row, 1);
        if (y % kRowsBetweenReports == 0) job.report(1. * y / pixels.rows);
    }
    jpeg_finish_decompress(&decoder);
    if (pixels.channels() == 4 && decoder.saw_Adobe_marker) cv::bitwise_not(pixels, pixels);
    return pixels;
}

}  // namespace

StoredPages jpeg(std::string_view bytes, int enoughSide) {
    const JpegHeader header = readJpegHeader(bytes);
    const Format& stored = header.stored;
    const unsigned spare = enoughSide == 0 ? 1 : std::max(stored.width, stored.height) / enoughSide;
    const auto shrink = static_cast<int>(std::bit_floor(std::clamp(spare, 1U, 8U)));

    const auto pixels = [=](const Job& job) {
        const cv::Mat decoded = decompress(bytes, shrink, job);
        return decoded.channels() == 4 ? inksAsRgb(decoded, header.metadata.icc, {job.stop}) : decoded;
    };
    StoredPage page{{stored, header.metadata}, header.orientation, pixels};
    if (stored.channels == 4) page.header = {stored.withChannels(3), withoutInks(header.metadata)};
    return {page};
}

}  // namespace warplight::decode
