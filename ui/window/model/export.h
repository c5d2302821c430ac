#pragma once

#include <QString>

#include "app/engine/backend.h"
#include "app/files/write.h"
#include "ui/window/model/library.h"
#include "ui/window/model/picture.h"

namespace warplight::ui {

/// What the window shows at one moment. Any thread may use a copy.
struct Snapshot {
    std::shared_ptr<const Opened> opened;
    int page = 0;
    Recipe recipe;
    BackendOptions backend;
    Picture result;  ///< Empty if it is not ready yet.

    /// The very pixels on the screen, once they are ready.
    Image resultImage(const Job& job) const;
};

struct ExportOptions {
    std::filesystem::path path;
    std::optional<Sample> depth;  ///< Without one, the result's.
    bool allPages = true;
    WriteOptions write;
};

/// A name beside the source that no file has yet.
std::filesystem::path suggestExportPath(const Snapshot& snapshot);

/// Throws Error if the recipe does not suit the image, or the name no format.
WritePlan planExport(const Snapshot& snapshot, const ExportOptions& options);
WritePlan exportResult(const Snapshot& snapshot, const ExportOptions& options, const Job& job = {});

/// A line for a POSIX shell that does the same as an export. Without a file, it reads input.png.
QString commandLineOf(const Snapshot& snapshot);

}  // namespace warplight::ui
