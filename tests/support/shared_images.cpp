#include "tests/support/shared_images.h"

#include <QCoreApplication>

namespace warplight::test {

std::filesystem::path sharedImages() {
    namespace fs = std::filesystem;
    if (const fs::path given = qgetenv("WARPLIGHT_TEST_IMAGES").toStdString(); !given.empty())
        return fs::is_directory(given) ? given : fs::path();
    for (fs::path folder = QCoreApplication::applicationDirPath().toStdString(); folder.has_relative_path();
         folder = folder.parent_path()) {
        if (fs::exists(folder / "shared/images/EXPECTED.tsv")) return folder / "shared/images";
    }
    return {};
}

}  // namespace warplight::test
