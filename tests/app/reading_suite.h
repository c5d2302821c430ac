#pragma once

#include "tests/app/other_codecs.h"

namespace warplight::test {

/// Makes files, and reads them.
class ReadingSuite : public QObject {
protected:
    static Image sample() { return scene({96, 64, 3}); }
    /// Signed 16-bit samples, bottom row first, as planes.
    static QByteArray fitsOf(int width, int height, int planes, const QByteArray& moreCards = {});
    /// Two frames of one pixel: black for 100 ms, then white for 200 ms.
    static QByteArray animatedGif();
    /// Rows of test data, with the columns `bytes` and `format`.
    static void addEveryFormat();

    Document read(const QByteArray& bytes) const {
        return readDocument(putFile(scratch / "file[shrink=2].TXT", bytes));
    }
    QString refusalOf(const QByteArray& bytes) const {
        return errorOf([&] { read(bytes); });
    }
    QByteArray tiffOf(const std::vector<TiffPage>& pages, const char* mode = "w") const {
        return contentsOf(writeWithLibtiff(scratch / "made.tif", pages, mode));
    }

    Scratch scratch;
};

}  // namespace warplight::test
