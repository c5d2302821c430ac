#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "app/files/input_file.h"
#include "app/image/bands.h"

struct tiff;

namespace warplight::decode {

/// One page's strips or tiles, as libtiff decompresses them. What it reports of the pixels is an error. What it
/// forgives in the directory is none, since cameras, microscopes and OpenCV all bend the standard there.
class TiffBlocks {
public:
    TiffBlocks(const InputFile& file, std::uint64_t directory);
    TiffBlocks(const TiffBlocks&) = delete;  // libtiff holds the address of `cause_`.

    /// `target` is exactly as long as the block.
    void read(std::uint32_t index, std::span<std::uint8_t> target);

    /// Reads every block, only to find damage.
    void checkAll(const Job& job);

private:
    void checkDeflated(std::uint32_t index, std::span<std::uint8_t> scratch);

    std::string_view bytes_;
    std::string cause_;  ///< The first thing that libtiff has reported.
    std::unique_ptr<::tiff, void (*)(::tiff*)> file_;
};

}  // namespace warplight::decode
