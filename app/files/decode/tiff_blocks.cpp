#include "app/files/decode/tiff_blocks.h"

#include <QString>
#include <algorithm>

#include <tiffio.h>

#include "app/files/bytes.h"
#include "app/files/deflate.h"
#include "gpu/kernels/arithmetic.h"

namespace warplight::decode {
namespace {

int rememberError(TIFF*, void* cause, const char*, const char* text, va_list values) {
    if (auto& first = *static_cast<std::string*>(cause); first.empty())
        first = QString::vasprintf(text, values).toStdString();
    return 1;
}

/// A codec that is still being set up only warns of an old dialect.
int rememberWarning(TIFF* file, void* cause, const char* module, const char* text, va_list values) {
    const QLatin1StringView name(module);
    const bool ofSetUp = name.endsWith(u"PreDecode") || name.contains(u"Setup");
    return ofSetUp ? 1 : rememberError(file, cause, module, text, values);
}

}  // namespace

TiffBlocks::TiffBlocks(const InputFile& file, std::uint64_t directory)
    : bytes_(file.bytes()), file_(nullptr, TIFFClose) {
    const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                   TIFFOpenOptionsFree);
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), rememberError, &cause_);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), rememberWarning, &cause_);
    file_.reset(TIFFOpenExt(file.plainName().c_str(), "rc", options.get()));  // "c" leaves the strips as they are.
    if (!file_ || TIFFSetSubDirectory(file_.get(), directory) == 0) throwDamaged(cause_);
    cause_.clear();
}

// When a stream is longer than its block, libtiff's quick inflater stops short and says nothing. That is so for a last
// strip that is padded, and for much damage. So each stream is first read up to its checksum.
void TiffBlocks::checkDeflated(std::uint32_t index, std::span<std::uint8_t> scratch) {
    TIFF* file = file_.get();
    std::uint16_t compression = 0;
    std::uint16_t bitOrder = 0;
    TIFFGetField(file, TIFFTAG_COMPRESSION, &compression);
    TIFFGetFieldDefaulted(file, TIFFTAG_FILLORDER, &bitOrder);
    if (compression != COMPRESSION_ADOBE_DEFLATE && compression != COMPRESSION_DEFLATE) return;

    bool fits = false;
    if (bitOrder == FILLORDER_MSB2LSB) {
        Inflater stream({slice(bytes_, TIFFGetStrileOffset(file, index), TIFFGetStrileByteCount(file, index))});
        stream.read(scratch);
        for (fits = true; stream.read(scratch) > 0;) fits = false;
    }
    if (!fits) TIFFSetField(file, TIFFTAG_DEFLATE_SUBCODEC, DEFLATE_SUBCODEC_ZLIB);
}

void TiffBlocks::read(std::uint32_t index, std::span<std::uint8_t> target) {
    checkDeflated(index, target);
    const auto decode = TIFFIsTiled(file_.get()) ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
    if (decode(file_.get(), index, target.data(), std::ssize(target)) <= 0 || !cause_.empty()) throwDamaged(cause_);
}

void TiffBlocks::checkAll(const Job& job) {
    TIFF* file = file_.get();
    const bool tiled = TIFFIsTiled(file) != 0;
    const std::size_t bytes = tiled ? TIFFTileSize(file) : TIFFStripSize(file);
    std::uint32_t height = 0;
    std::uint32_t rowsEach = 0;
    TIFFGetField(file, TIFFTAG_IMAGELENGTH, &height);
    TIFFGetFieldDefaulted(file, TIFFTAG_ROWSPERSTRIP, &rowsEach);
    rowsEach = std::min(rowsEach, height);
    const auto block = std::make_unique_for_overwrite<std::uint8_t[]>(bytes);
    for (std::uint32_t index = 0; index < (tiled ? TIFFNumberOfTiles(file) : TIFFNumberOfStrips(file)); ++index) {
        job.throwIfStopped();
        const std::uint32_t top = index % divideUp(height, rowsEach) * rowsEach;
        read(index, {block.get(), tiled ? bytes : TIFFVStripSize(file, std::min(rowsEach, height - top))});
    }
}

}  // namespace warplight::decode
