#pragma once

#include <QImage>
#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "app/files/document.h"
#include "ui/window/model/worker.h"

namespace warplight::ui {

/// A document, and how to show it.
struct Opened {
    QString name;
    std::filesystem::path path;  ///< Empty for the sample and for pasted pixels.
    std::filesystem::file_time_type modified;
    Document document;
    cv::Mat profile;
    std::optional<Levels> contrast;
};

/// The open image and its neighbours in the folder. All reading happens in the background, and a failure leaves the
/// open image in place.
class Library : public QObject {
    Q_OBJECT

public:
    Library();

    /// A file, or a folder's first image.
    void open(const std::filesystem::path& path);
    void openSample();
    /// `decode` runs in the background.
    void openPasted(const std::function<QImage()>& decode);

    const std::vector<std::filesystem::path>& files() const { return files_; }
    /// Of the file that was last asked for, or -1.
    int fileIndex() const { return index_; }
    void showFile(int index);

    /// Null at first.
    const std::shared_ptr<const Opened>& opened() const { return opened_; }
    int page() const { return page_; }
    int pageCount() const { return opened_ ? static_cast<int>(opened_->document.pages.size()) : 0; }
    void showPage(int page);

    const Worker& reading() const { return reading_; }
    /// The file that is ready before anyone has asked for it, if any is.
    std::filesystem::path readAhead() const;

Q_SIGNALS:
    /// `stepped` is true for a move within the folder, which keeps the zoom.
    void documentChanged(bool stepped);
    /// Also follows documentChanged.
    void pageChanged();
    void filesChanged();
    void fileIndexChanged();
    void folderOpened(const std::filesystem::path& folder);
    void failed(const QString& message);

private:
    struct Ahead;

    void read(const std::function<std::shared_ptr<const Opened>(const Job&)>& make, bool stepped);
    void show(const std::shared_ptr<const Opened>& opened, bool stepped);
    void setFiles(const std::vector<std::filesystem::path>& files, int index);
    void listNeighbours();
    void startReadingAhead();

    std::shared_ptr<const Opened> opened_;
    int page_ = 0;
    std::vector<std::filesystem::path> files_;
    int index_ = -1;
    int direction_ = 1;

    std::shared_ptr<const Ahead> ahead_;

    Worker reading_;
    Worker listing_;
    Worker readingAhead_;
};

}  // namespace warplight::ui
