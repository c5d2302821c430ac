#include "app/files/decode/tiff_blocks.h"

#include <QString>

#include <tiffio.h>

#include "app/files/bytes.h"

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

TiffBlocks::TiffBlocks(const InputFile& file, std::uint64_t directory) : file_(nullptr, TIFFClose) {
    const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                   TIFFOpenOptionsFree);
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), rememberError, &cause_);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), rememberWarning, &cause_);
    file_.reset(TIFFOpenExt(file.plainName().c_str(), "rc", options.get()));  // "c" leaves the strips as they are.
    if (!file_ || TIFFSetSubDirectory(file_.get(), directory) == 0) throwDamaged(cause_);
    cause_.clear();
}

void TiffBlocks::read(std::uint32_t index, std::span<std::uint8_t> target) {
    const auto decode = TIFFIsTiled(file_.get()) ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
    if (decode(file_.get(), index, target.data(), std::ssize(target)) <= 0 || !cause_.empty()) throwDamaged(cause_);
}

void TiffBlocks::checkAll(const Job& job) {
    TIFF* file = file_.get();
    const bool tiled = TIFFIsTiled(file) != 0;
    const std::size_t bytes = tiled ? TIFFTileSize(file) : TIFFStripSize(file);
    const auto block = std::make_unique_for_overwrite<std::uint8_t[]>(bytes);
    for (std::uint32_t index = 0; index < (tiled ? TIFFNumberOfTiles(file) : TIFFNumberOfStrips(file)); ++index) {
        job.throwIfStopped();
        read(index, {block.get(), bytes});
    }
}

}  // namespace warplight::decode
