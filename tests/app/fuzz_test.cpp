// Seeded mutations of valid inputs to every parser of ours. WARPLIGHT_FUZZ_ROUNDS asks for more than the quick default;
// the asan preset is what makes those count.

#include <QRandomGenerator>
#include <algorithm>
#include <functional>

#include "app/engine/recipe_file.h"
#include "app/engine/step_text.h"
#include "app/error.h"
#include "app/files/jpeg.h"
#include "app/files/png_chunks.h"
#include "app/files/tags/exif.h"
#include "app/filters/matrix_text.h"
#include "tests/support/suite.h"

namespace warplight::test {
namespace {

using namespace std::string_literals;

std::string mutated(const std::vector<std::string>& seeds, QRandomGenerator& random) {
    static const std::vector<std::string> words = {
        ",", ";",  "=",  ":",   "[",     "]",          "{",   "}",   "\"", "/",    "*",        "\t",   "\n",
        " ", "-0", "e9", "nan", "1e308", "2147483648", "0,5", "\0"s, "\1", "\xFF", "\xFF\xFF", "\xC3", "\0\0\0\0"s};
    const auto below = [&](std::size_t limit) -> std::size_t { return random.bounded(static_cast<quint32>(limit)); };
    std::string input = seeds[below(seeds.size())];
    for (std::size_t edits = 1 + below(4); edits > 0; --edits) {
        const std::size_t at = below(input.size() + 1);
        const std::string& word = words[below(words.size())];
        const std::string& other = seeds[below(seeds.size())];
        switch (below(8)) {
            case 0:
                input.erase(at, below(2) == 0 ? below(8) : std::string::npos);
                break;
            case 1:
                input.insert(at, other.substr(below(other.size()), below(24)));
                break;
            case 2:
                input.insert(at, word);
                break;
            case 3:
            case 4:
                input.replace(at, word.size(), word);
                break;
            default:
                input.replace(at, 1, 1, static_cast<char>(below(2) == 0 ? below(20) : below(256)));
        }
    }
    return input;
}

/// `holds` parses an input and checks what it got. It may throw Error for the input, and nothing else.
void fuzz(const std::vector<std::string>& seeds, const std::function<bool(std::string_view)>& holds) {
    for (const std::string& seed : seeds) QVERIFY(holds(seed));
    QRandomGenerator random(1);
    for (int round = std::max(qEnvironmentVariableIntValue("WARPLIGHT_FUZZ_ROUNDS"), 2000); round > 0; --round) {
        const std::string text = mutated(seeds, random);
        const std::vector<char> exact(text.begin(), text.end());  // With no spare byte to hide a read beyond its end.
        bool held = false;
        try {
            held = holds({exact.data(), exact.size()});
        } catch (const Error& error) {
            held = *error.what() != '\0';
        }
        QVERIFY2(held, QByteArray::fromStdString(text).toPercentEncoding(" ,;=:"));
    }
}

/// For the second half of a round trip, where an Error is a fault of ours.
bool succeeds(const std::function<bool()>& check) try { return check(); } catch (const Error&) {
    return false;
}

Metadata richMetadata(bool bigEndian) {
    using namespace tiff;
    const Field text{Type::Ascii, "Some text"};
    const Directory exif{
        .main = {{Tag::Orientation, Field::integer(Type::Short, 6)}, {Tag::XResolution, Field::rational(72.5)}},
        .exif = {{Tag::MakerNote, {Type::Undefined, "A maker's note", bigEndian, 150}}},
        .gps = {{static_cast<Tag>(1), text}},
        .interoperability = {{static_cast<Tag>(1), text}}};
    return {.icc = "0123456789abcdefRGB ",
            .exif = exifFrom(exif),
            .xmp = R"(<a t:Orientation="6"><e:GPSLatitude>1</e:GPSLatitude><XResolution>1</XResolution></a>)",
            .iptc = QByteArray::fromHex("1c025a0002 4142 1c02780001 43"),
            .description = "Comment",
            .resolution = Resolution{300, 300}};
}

}  // namespace

class FuzzTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void steps() {
        fuzz({"gaussian:sigma=1.5,border=zero", "clahe:clip=2,tiles=8x16", "crop:x=1,width=auto",
              "convolve:kernel=0 -1/9 0; -1 5 -1,normalize=true", "convolve:kernel=sharpen"},
             [](std::string_view text) {
                 const Step step = parseStep(text);
                 return succeeds([&] { return parseStep(formatStep(step)) == step; });
             });
    }

    void kernels() {
        fuzz({"1 2; 3 4", "0,5\t1\r\n2\t3", "k = np.array([[1, 2], [3, 4]], dtype=float) / 10", "1/9 * [1 1; 1 1];",
              "ans =\n 1e-3 *\n 1 2\n 3 4", "0;1,5\n2;3"},
             [](std::string_view text) {
                 const Matrix matrix = parseMatrix(text);
                 return succeeds([&] { return parseMatrix(formatMatrix(matrix)) == matrix; });
             });
    }

    void recipes() {
        fuzz({R"({"version": 1, "steps": [{"filter": "gaussian", "sigma": 3, "bypassed": true}]})",
              R"({"steps": [{"filter": "convolve", "kernel": [[1, 2], [3, 4]]}, {"filter": "crop"}], "version": 1})"},
             [](std::string_view text) {
                 const Recipe recipe = parseRecipe(text);
                 return succeeds([&] { return parseRecipe(formatRecipe(recipe)) == recipe; });
             });
    }

    void jpegSegments() {
        const std::string body =
            QByteArray::fromHex("ffc0000b 08 0008 0008 01 011100  ffda0008 01 0100 003f00  12ff0034ffd056  ffd9")
                .toStdString();
        fuzz({jpegHead(richMetadata(false)) + body, jpegHead(richMetadata(true)) + body}, [&](std::string_view jpeg) {
            const JpegHeader header = readJpegHeader(jpeg);
            const std::string bare = bareJpeg(jpeg);
            return succeeds([&] {
                const Strip strip = jpeg.size() % 2 == 0 ? Strip::Gps : Strip::None;
                const std::string head = withMetadata("\xFF\xD8" + body, {{8, 8, 3}, header.metadata}, strip).head;
                return bareJpeg(bare) == bare && readJpegHeader(head + body).orientation == 1;
            });
        });
    }

    void pngChunks() {
        const std::string end = pngChunk("tEXt", "Raw profile type iptc\0\niptc\n 2\n1c02"s) + pngChunk("IEND", {});
        fuzz({pngHead({{8, 8, 3}, richMetadata(true)}) + end}, [&](std::string_view png) {
            const PngHeader header = readPngHeader(png);
            const PageHeader page{header.stored, metadataToWrite(header.metadata, header.stored, Strip::Gps)};
            return succeeds([&] { return readPngHeader(pngHead(page) + end).orientation == 1; });
        });
    }

    void tiffDirectories() {
        using namespace tiff;
        const QByteArray exif = richMetadata(true).exif;
        std::string big = header({.bigTiff = true}, 16) + serialize(exifDirectory(exif), {.bigTiff = true}, 16, false);
        big += serialize(exifDirectory(exif), {.bigTiff = true}, big.size());
        fuzz({exif.toStdString(), big}, [](std::string_view bytes) {
            return std::ranges::all_of(Reader(bytes).pages(), [](const Directory& page) {
                const QByteArray written = exifFrom(page);
                const Directory again = exifDirectory(written);
                return !again.damaged && again.main.size() == page.main.size() && again.gps.size() == page.gps.size() &&
                       bytesOf(again.exif, Tag::MakerNote) == bytesOf(page.exif, Tag::MakerNote);
            });
        });
    }
};

WARPLIGHT_SUITE(FuzzTest)

}  // namespace warplight::test

#include "fuzz_test.moc"
