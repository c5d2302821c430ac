#include "gpu/jpeg/well_formed.h"

#include <algorithm>
#include <array>
#include <functional>
#include <string_view>

#include "gpu/jpeg/scan.h"
#include "gpu/kernels/arithmetic.h"

namespace warplight::gpu {
namespace {

using Bytes = std::span<const std::uint8_t>;

enum Marker : std::uint8_t {
    BaselineFrame = 0xC0,
    HuffmanTables = 0xC4,
    StartOfImage = 0xD8,
    EndOfImage = 0xD9,
    StartOfScan = 0xDA,
    QuantizationTables = 0xDB,
    RestartInterval = 0xDD,
    FirstApplication = 0xE0,
    Adobe = 0xEE,
    LastApplication = 0xEF,
    Comment = 0xFE,
    Prefix = 0xFF,
};

int wordAt(Bytes bytes, std::size_t at) { return bytes[at] * 256 + bytes[at + 1]; }

bool startsWith(Bytes bytes, Marker marker) { return bytes.size() >= 2 && bytes[0] == Prefix && bytes[1] == marker; }

bool isMetadata(int marker) { return marker == Comment || (marker >= FirstApplication && marker <= LastApplication); }

/// What the segments before the scan have said. Each `read` returns whether it accepts the segment.
class Header {
public:
    const Format& format() const { return format_; }
    const Scan& scan() const { return scan_; }

    bool read(int marker, Bytes body) {
        switch (marker) {
            case BaselineFrame:
                return readFrame(body);
            case HuffmanTables:
                return readHuffmanTables(body);
            case QuantizationTables:
                return readQuantizationTables(body);
            case RestartInterval:
                return readRestartInterval(body);
            case StartOfScan:
                return readScan(body);
            case Adobe:
                return readAdobe(body);
            default:
                return isMetadata(marker);
        }
    }

private:
    struct Component {
        int id;
        int across;  ///< Blocks in a unit.
        int down;
        int quantization;
    };

    bool readFrame(Bytes body) {
        constexpr int kLongestSide = 65500;  // As in libjpeg.
        if (!components_.empty() || body.size() < 6 || body[0] != 8) return false;
        format_ = {.width = wordAt(body, 3), .height = wordAt(body, 1), .channels = body[5]};
        const auto [shorter, longer] = std::minmax(format_.width, format_.height);
        if (shorter == 0 || longer > kLongestSide) return false;
        if ((format_.channels != 1 && format_.channels != 3) || body.size() != 6U + 3U * format_.channels) return false;

        for (Bytes entry = body.subspan(6); !entry.empty(); entry = entry.subspan(3)) {
            const Component component{entry[0], entry[1] / 16, entry[1] % 16, entry[2]};
            const int mostBlocks = components_.empty() && format_.channels == 3 ? 2 : 1;
            const auto [fewer, more] = std::minmax(component.across, component.down);
            if (fewer == 0 || more > mostBlocks || component.quantization >= std::ssize(quantized_)) return false;
            if (!components_.empty() && component.id != components_.back().id + 1) return false;  // Such as R, G, B.
            components_.push_back(component);
        }
        return true;
    }

    bool readHuffmanTables(Bytes body) {
        constexpr std::size_t kHead = 1 + HuffmanTable::kLongestCode;
        constexpr std::size_t kMostValues = 256;
        while (body.size() > kHead) {
            const int kind = body[0] / 16;
            const int slot = body[0] % 16;
            const Bytes counts = body.subspan(1, HuffmanTable::kLongestCode);
            const std::size_t values = std::ranges::fold_left(counts, std::size_t{0}, std::plus());
            if (kind > 1 || slot > 1 || values > kMostValues || body.size() < kHead + values) return false;
            std::optional<HuffmanTable>& table = (kind == 0 ? dc_ : ac_)[slot];
            table = HuffmanTable::make(counts, body.subspan(kHead, values), kind == 1);
            if (!table) return false;
            body = body.subspan(kHead + values);
        }
        return body.empty();
    }

    bool readQuantizationTables(Bytes body) {
        constexpr std::size_t kSize = 1 + 64;
        for (; body.size() >= kSize; body = body.subspan(kSize)) {
            if (body[0] >= quantized_.size() || std::ranges::contains(body.subspan(1, kSize - 1), 0)) return false;
            quantized_[body[0]] = true;
        }
        return body.empty();
    }

    bool readRestartInterval(Bytes body) {
        if (body.size() != 2) return false;
        scan_.unitsPerRestart = wordAt(body, 0);
        return true;
    }

    bool readAdobe(Bytes body) {
        constexpr std::string_view kName = "Adobe";
        constexpr std::size_t kTransform = 11;
        if (body.size() > kTransform && std::ranges::equal(body.first(kName.size()), kName))
            yCbCr_ = body[kTransform] == 1;
        return true;
    }

    bool readScan(Bytes body) {
        constexpr std::array<std::uint8_t, 3> kWholeSpectrum{0, 63, 0};
        const std::size_t count = components_.size();
        if (count == 0 || body.size() != 4 + 2 * count || body[0] != count) return false;
        if (!std::ranges::equal(body.last(3), kWholeSpectrum) || (count == 3 && !yCbCr_)) return false;

        Bytes entry = body.subspan(1);
        for (const Component& component : components_) {
            if (entry[0] != component.id || entry[1] / 16 > 1 || entry[1] % 16 > 1) return false;
            const std::optional<HuffmanTable>& dc = dc_[entry[1] / 16];
            const std::optional<HuffmanTable>& ac = ac_[entry[1] % 16];
            if (!dc || !ac || !quantized_[component.quantization]) return false;
            for (int block = 0; block < component.across * component.down; ++block)
                scan_.blocks.push_back({&*dc, &*ac});
            entry = entry.subspan(2);
        }
        const Component& luma = components_.front();
        scan_.units = divideUp(format_.width, 8 * luma.across) * divideUp(format_.height, 8 * luma.down);
        return true;
    }

    Format format_;
    std::vector<Component> components_;
    std::array<std::optional<HuffmanTable>, 2> dc_;
    std::array<std::optional<HuffmanTable>, 2> ac_;
    std::array<bool, 4> quantized_{};
    bool yCbCr_ = true;
    Scan scan_;
};

}  // namespace

std::optional<WellFormedJpeg> WellFormedJpeg::from(Bytes file) {
    if (!startsWith(file, StartOfImage)) return {};
    std::vector<std::uint8_t> kept;
    kept.reserve(file.size());
    const auto take = [&](std::size_t count, bool keep) {
        if (keep) kept.insert(kept.end(), file.data(), file.data() + count);
        file = file.subspan(count);
    };
    take(2, true);

    Header header;
    for (int marker = StartOfImage; marker != StartOfScan;) {
        if (file.size() < 4 || file[0] != Prefix) return {};
        marker = file[1];
        const std::size_t size = 2 + wordAt(file, 2);
        if (size < 4 || size > file.size() || !header.read(marker, file.subspan(4, size - 4))) return {};
        take(size, !isMetadata(marker));
    }

    const std::optional<std::size_t> scanSize = measureScan(header.scan(), file);
    if (!scanSize || !startsWith(file.subspan(*scanSize), EndOfImage)) return {};
    take(*scanSize + 2, true);
    return WellFormedJpeg(header.format(), std::move(kept));
}

}  // namespace warplight::gpu
