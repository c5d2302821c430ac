#include <algorithm>
#include <charconv>
#include <cmath>

#include <opencv2/core.hpp>

#include "app/files/bytes.h"
#include "app/files/decode/decoders.h"
#include "gpu/kernels/arithmetic.h"

// libvips' own loader turns a PFM upside down, and fills up a plain file that is cut short.

namespace warplight::decode {
namespace {

constexpr std::string_view kSpace = " \t\r\n";

void skipSpaceAndComments(std::string_view& text) {
    while (!text.empty() && (text.front() == '#' || kSpace.contains(text.front())))
        text.remove_prefix(text.front() == '#' ? std::min(text.find_first_of("\r\n"), text.size()) : 1);
}

template <class T>
T takeNumber(std::string_view& text, std::size_t longest = std::string_view::npos) {
    skipSpaceAndComments(text);
    if (text.empty()) throwTruncated();
    T number{};
    const auto [end, fault] = std::from_chars(text.begin(), text.substr(0, longest).end(), number);
    if (fault != std::errc()) throw Error("the file is damaged: something else stands in place of a number");
    text = {end, text.end()};
    return number;
}

struct PnmImage {
    /// Removes one image from the start of `bytes`.
    explicit PnmImage(std::string_view& bytes) : kind(bytes[1]) {
        bytes.remove_prefix(2);
        format.width = takeNumber<int>(bytes);
        format.height = takeNumber<int>(bytes);
        format.channels = kind == '3' || kind == '6' || kind == 'F' ? 3 : 1;
        if (kind == 'f' || kind == 'F') {
            format.sample = Sample::F32;
            bigEndian = takeNumber<double>(bytes) > 0;
        } else if (!isBilevel()) {
            white = takeNumber<std::uint16_t>(bytes);
            if (white > 255) format.sample = Sample::U16;
        }
        if (format.width <= 0 || format.height <= 0 || white == 0)
            throw Error("the file is damaged: its header is impossible");
        if (format.pixels() / 8 > bytes.size()) throwTruncated();

        // One space ends the header, or the two characters of a Windows line break.
        const std::size_t size = isPlain() ? bytes.size() - 1 : rowBytes() * format.height;
        const std::size_t start = bytes.starts_with("\r\n") && bytes.size() >= size + 2 ? 2 : 1;
        samples = slice(bytes, start, size);
        bytes.remove_prefix(start + size);
    }

    bool isPlain() const { return kind <= '3'; }
    bool isBilevel() const { return kind == '1' || kind == '4'; }
    std::size_t rowBytes() const {
        return kind == '4' ? divideUp<std::size_t>(format.width, 8) : format.withSize(format.width, 1).bytes();
    }

    char kind;
    Format format;
    int white = 1;
    bool bigEndian = true;
    std::string_view samples;
};

void readPlainRow(const PnmImage& image, std::string_view& text, cv::Mat row) {
    std::vector<int> numbers(row.total() * row.channels());
    for (int& number : numbers) number = takeNumber<std::uint16_t>(text, image.isBilevel() ? 1 : text.size());
    cv::Mat(numbers).reshape(row.channels(), 1).convertTo(row, row.depth());
}

void readBinaryRow(const PnmImage& image, std::string_view bytes, const cv::Mat& row) {
    const auto count = static_cast<qsizetype>(row.total()) * row.channels();
    if (image.isBilevel()) {
        for (int x = 0; x < row.cols; ++x) row.data[x] = static_cast<std::uint8_t>(bytes[x / 8]) >> (7 - x % 8) & 1;
    } else if (image.format.sample == Sample::U8 || !image.bigEndian) {
        std::ranges::copy(bytes, row.data);
    } else if (image.format.sample == Sample::U16) {
        qFromBigEndian<quint16>(bytes.data(), count, row.data);
    } else {
        qFromBigEndian<quint32>(bytes.data(), count, row.data);
    }
}

cv::Mat pixelsOf(const PnmImage& image, const Job& job) {
    cv::Mat pixels = allocatePixels(image.format);
    std::string_view text = image.samples;
    for (int y = 0; y < pixels.rows; ++y) {
        job.throwIfStopped();
        const cv::Mat row = pixels.row(image.format.sample == Sample::F32 ? pixels.rows - 1 - y : y);
        if (image.isPlain()) {
            readPlainRow(image, text, row);
        } else {
            readBinaryRow(image, image.samples.substr(y * image.rowBytes(), image.rowBytes()), row);
        }
    }
    if (image.isBilevel()) {
        pixels.convertTo(pixels, CV_8U, -255, 255);
    } else if (image.format.sample == Sample::U8 && image.white < 255) {
        pixels.convertTo(pixels, CV_8U, 255. / image.white);
    }
    return pixels;
}

}  // namespace

StoredPages pnm(std::string_view bytes) {
    StoredPages pages;
    for (; formatOfContent(bytes) == FileFormat::Pnm; skipSpaceAndComments(bytes)) {
        const PnmImage image(bytes);
        Metadata metadata;
        if (image.format.sample == Sample::U16 && image.white < 0xFFFF) metadata.declaredWhite = image.white;
        pages.push_back(
            {.header = {image.format, metadata}, .pixels = [=](const Job& job) { return pixelsOf(image, job); }});
    }
    return pages;
}

}  // namespace warplight::decode
