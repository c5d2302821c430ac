#include "app/files/read.h"

#include <algorithm>
#include <format>
#include <ranges>
#include <utility>

#include <opencv2/imgproc.hpp>

#include "app/engine/run.h"
#include "app/files/bytes.h"
#include "app/files/decode/decoders.h"
#include "app/files/fit.h"
#include "app/files/libvips.h"
#include "app/files/limits.h"
#include "app/files/orientation.h"
#include "app/text.h"

namespace warplight {
namespace {

using decode::StoredPage;
using decode::StoredPages;

FileFormat readableFormatOf(std::string_view bytes) {
    if (const auto format = formatOfContent(bytes)) return *format;
    for (const std::string_view start : {"IIRO", "IIRS", "MMOR", "IIU", "FUJIFILMCCD", "FOVb", "II\x1A"})
        if (bytes.starts_with(start) || hasAt(bytes, 4, "ftypcrx")) decode::refuseCameraRaw();
    throw Error("it is in none of the formats that can be read: " +
                join(fileFormats() | std::views::transform(&FormatTraits::name), ", "));
}

StoredPages storedPagesOf(const InputFile& file, FileFormat format, int enoughSide) {
    switch (format) {
        case FileFormat::Jpeg:
            return decode::jpeg(file.bytes(), enoughSide);
        case FileFormat::Png:
            return decode::png(file.bytes());
        case FileFormat::Tiff:
            return decode::tiff(file);
        case FileFormat::WebP:
            return decode::webP(file.bytes());
        case FileFormat::Bmp:
            return decode::bmp(file.bytes());
        case FileFormat::Pnm:
            return decode::pnm(file.bytes());
        case FileFormat::Gif:
            return decode::gif(file.bytes());
        case FileFormat::Avif:
        case FileFormat::Heic:
            return decode::heif(file.bytes());
        case FileFormat::JpegXl:
            return decode::jpegXl(file.bytes());
        case FileFormat::Fits:
            return decode::fits(file);
    }
    return {};
}

/// Opens the file, checks its header against the limits, and returns what `use` makes of its pages.
template <class Use>
auto withPages(const std::filesystem::path& path, Use use, int enoughSide = 0) try {
    const InputFile file(path);
    const FileFormat format = readableFormatOf(file.bytes());
    std::invoke_result_t<Use, StoredPages&, Header&> result;
    withVips([&] {
        StoredPages pages = storedPagesOf(file, format, enoughSide);
        Header header{.format = format};
        for (const StoredPage& page : pages)
            header.pages.push_back({uprightFormat(page.header.format, page.orientation), page.header.metadata});
        checkLimits(header);
        result = use(pages, header);
    });
    return result;
} catch (const Error& error) {
    throw Error(std::format("cannot read {}: {}", path.string(), error.what()));
}

cv::Mat uprightPixels(StoredPage& page, const Job& job) {
    const cv::Mat stored = std::exchange(page.pixels, {})(job);  // Which frees the decoder.
    return runOnCpu(uprightStep(page.orientation), {stored}, {job.stop}).pixels;
}

/// The same for all pages of one sample type, so that a stack does not flicker.
void measure(std::vector<Page>& pages, const std::optional<Levels>& range) {
    for (const Sample sample : {Sample::U8, Sample::U16, Sample::F32}) {
        std::vector<Page*> ofType;
        std::vector<cv::Mat> pixels;
        for (Page& page : pages) {
            if (page.image.format().sample != sample) continue;
            ofType.push_back(&page);
            pixels.push_back(page.image.pixels);
        }
        if (ofType.empty()) continue;

        Levels levels = range ? *range : guessLevels(pixels);
        // Guesses lie a factor of four apart, so a larger one shows samples above the declared white.
        if (const auto declared = ofType.front()->metadata.declaredWhite;
            !range && levels.white < 4 * declared.value_or(0))
            levels.white = *declared;
        for (Page* page : ofType) page->image = makeImage(page->image.pixels, levels);
    }
}

}  // namespace

std::optional<FileFormat> detectFormat(const std::filesystem::path& path) try {
    constexpr std::size_t kEnough = 256;
    return formatOfContent(InputFile(path, kEnough).bytes());
} catch (const Error&) {
    return {};
}

Header readHeader(const std::filesystem::path& path) {
    return withPages(path, [](StoredPages&, Header& header) { return std::move(header); });
}

Document readDocument(const std::filesystem::path& path, const ReadOptions& options, const Job& job) {
    Document document = withPages(path, [&](StoredPages& pages, const Header& header) {
        Document decoded{.format = header.format};
        const auto count = static_cast<int>(pages.size());
        for (int index = 0; index < count; ++index)
            decoded.pages.push_back(
                {{uprightPixels(pages[index], job.part(index, count))}, header.pages[index].metadata});
        return decoded;
    });
    measure(document.pages, options.range);
    return document;
}

Image readThumbnail(const std::filesystem::path& path, int side) {
    const auto firstPage = [](StoredPages& pages, const Header&) { return uprightPixels(pages.front(), {}); };
    const Image whole = makeImage(withPages(path, firstPage, side));
    const Image image = convert(whole, whole.format().with(Sample::U8));
    const double scale = std::min(1., 1. * side / std::max(image.pixels.cols, image.pixels.rows));
    const auto scaled = [&](int length) { return std::max(cvRound(length * scale), 1); };
    cv::Mat small;
    cv::resize(image.pixels, small, {scaled(image.pixels.cols), scaled(image.pixels.rows)}, 0, 0, cv::INTER_AREA);
    return makeImage(small);
}

}  // namespace warplight
