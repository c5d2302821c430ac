#pragma once

#include <optional>
#include <span>

#include "app/files/atomic_file.h"
#include "app/files/document.h"

namespace warplight::encode {

/// Pixels and metadata have been fitted to the format. Only TIFF and WebP get several pages.
struct Call {
    std::span<const Page> pages;
    std::optional<int> quality;
    AtomicFile& file;
    const Job& job;
};

void jpeg(const Call& call);
void png(const Call& call);
void tiff(const Call& call);
void webP(const Call& call);
void bmp(const Call& call);
void pnm(const Call& call);
void pbm(const Call& call);

inline std::string_view bytesOf(const cv::Mat& continuous) {
    return {continuous.ptr<char>(), continuous.total() * continuous.elemSize()};
}

/// Cuts the rows into bands of `rowsEach`, encodes a few at a time on all cores, and hands them to `write` in order.
void inBands(int height, int rowsEach, const Job& job, const std::function<QByteArray(cv::Range rows)>& encode,
             const std::function<void(cv::Range rows, std::string_view bytes)>& write);

/// How many rows make a band of about a mebibyte.
int rowsPerBand(const Format& format);

}  // namespace warplight::encode
