#include "ui/window/model/library.h"

#include <QCollator>
#include <QColorSpace>
#include <QDir>
#include <algorithm>
#include <future>

#include "app/error.h"
#include "app/files/read.h"
#include "app/image/sample.h"
#include "ui/window/model/colour_profile.h"
#include "ui/window/model/conversions.h"
#include "ui/window/model/inspector.h"

namespace warplight::ui {
namespace {

namespace fs = std::filesystem;

fs::file_time_type modificationTime(const fs::path& path) {
    std::error_code ignored;
    return fs::last_write_time(path, ignored);
}

std::shared_ptr<const Opened> prepare(Opened opened) {
    const Page& first = opened.document.pages.front();
    opened.profile = colourProfileTable(first.metadata.icc);
    if (first.image.format().sample != Sample::U8) opened.contrast = fitContrast(Picture(first.image));
    return std::make_shared<const Opened>(std::move(opened));
}

std::shared_ptr<const Opened> readFile(const fs::path& path, const Job& job) {
    return prepare({textOf(path.filename()), path, modificationTime(path), readDocument(path, {}, job)});
}

/// In the order of a file manager: 2 before 10.
std::vector<fs::path> imagesIn(const fs::path& folder) {
    QCollator order(QLocale::English);
    order.setNumericMode(true);
    QStringList names = QDir(folder).entryList(QDir::Files, QDir::Unsorted);
    names.removeIf([](const QString& name) { return !formatOfName(pathOf(name)); });
    std::ranges::sort(names, order);
    std::vector<fs::path> images;
    for (const QString& name : names) images.push_back(folder / pathOf(name));
    return images;
}

}  // namespace

struct Library::Ahead {
    fs::path path;
    std::shared_future<std::shared_ptr<const Opened>> opened;

    /// Null if it could not be read, or has changed since.
    std::shared_ptr<const Opened> await(const Job& job) const {
        while (opened.wait_for(std::chrono::milliseconds(5)) != std::future_status::ready) job.throwIfStopped();
        try {
            return opened.get()->modified == modificationTime(path) ? opened.get() : nullptr;
        } catch (const std::future_error&) {
            return nullptr;
        }
    }
};

Library::Library() { connect(&reading_, &Worker::failed, this, &Library::failed); }

fs::path Library::readAhead() const { return ahead_ && !readingAhead_.busy() ? ahead_->path : fs::path(); }

void Library::open(const fs::path& path) {
    readingAhead_.cancel();
    reading_.replace([this, path](const Job& job) -> Worker::Delivery {
        const fs::path absolute = fs::absolute(path);
        if (std::error_code ignored; !fs::is_directory(absolute, ignored))
            return [this, opened = readFile(absolute, job)] { show(opened, false); };

        const fs::path folder = fs::canonical(absolute);
        const std::vector<fs::path> images = imagesIn(folder);
        if (images.empty()) throw Error("There are no images in " + folder.string() + ".");
        return [this, folder, images] {
            setFiles(images, 0);
            Q_EMIT folderOpened(folder);
            read([first = images.front()](const Job& next) { return readFile(first, next); }, false);
        };
    });
}

void Library::openSample() {
    read([](const Job&) { return prepare({.name = "Sample", .document = {{{sampleImage()}}}}); }, false);
}

void Library::openPasted(const std::function<QImage()>& decode) {
    const auto make = [decode](const Job&) {
        const QImage image = decode();
        if (image.isNull()) throw Error("That is neither an image nor the name of a file.");
        return prepare(
            {.name = "Pasted image", .document = {{{fromQImage(image), {.icc = image.colorSpace().iccProfile()}}}}});
    };
    read(make, false);
}

void Library::showFile(int index) {
    if (index < 0 || index >= std::ssize(files_)) return;
    if (index != index_) direction_ = index < index_ ? -1 : 1;
    index_ = index;
    Q_EMIT fileIndexChanged();

    const fs::path path = files_[index];
    const std::shared_ptr<const Ahead> ahead = ahead_ && ahead_->path == path ? ahead_ : nullptr;
    if (!ahead) readingAhead_.cancel();
    const auto make = [path, ahead](const Job& job) {
        const std::shared_ptr<const Opened> ready = ahead ? ahead->await(job) : nullptr;
        return ready ? ready : readFile(path, job);
    };
    read(make, true);
}

void Library::showPage(int page) {
    if (page < 0 || page >= pageCount() || page == page_) return;
    page_ = page;
    Q_EMIT pageChanged();
}

void Library::read(const std::function<std::shared_ptr<const Opened>(const Job&)>& make, bool stepped) {
    reading_.replace([this, make, stepped](const Job& job) {
        return [this, stepped, opened = make(job)] { show(opened, stepped); };
    });
}

void Library::show(const std::shared_ptr<const Opened>& opened, bool stepped) {
    opened_ = opened;
    page_ = 0;
    Q_EMIT documentChanged(stepped);
    Q_EMIT pageChanged();
    if (stepped) {
        startReadingAhead();
    } else {
        listNeighbours();
    }
}

void Library::setFiles(const std::vector<fs::path>& files, int index) {
    listing_.cancel();
    index_ = index;
    direction_ = 1;
    if (std::exchange(files_, files) != files) Q_EMIT filesChanged();
    Q_EMIT fileIndexChanged();
}

void Library::listNeighbours() {
    const fs::path& path = opened_->path;
    if (path.empty() || !std::ranges::contains(files_, path)) setFiles({}, -1);
    if (path.empty()) return;
    listing_.replace([this, path](const Job&) {
        std::vector<fs::path> files = imagesIn(path.parent_path());
        if (!std::ranges::contains(files, path)) files.insert(files.begin(), path);
        return [this, files, index = std::ranges::find(files, path) - files.begin()] {
            setFiles(files, static_cast<int>(index));
            startReadingAhead();
        };
    });
}

void Library::startReadingAhead() {
    ahead_.reset();
    const int next = index_ + direction_;
    if (next < 0 || next >= std::ssize(files_)) return;
    const auto promise = std::make_shared<std::promise<std::shared_ptr<const Opened>>>();
    ahead_ = std::make_shared<const Ahead>(files_[next], promise->get_future());
    readingAhead_.replace([promise, path = files_[next]](const Job& job) {
        constexpr std::size_t kMostBytesUnasked = std::size_t{1} << 30U;
        if (readHeader(path).bytes() <= kMostBytesUnasked) promise->set_value(readFile(path, job));
        return Worker::Delivery();
    });
}

}  // namespace warplight::ui
