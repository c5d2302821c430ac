#include "app/files/write.h"

#include <algorithm>
#include <format>

#include "app/files/encode/encoders.h"
#include "app/files/fit.h"
#include "app/files/tags/description.h"
#include "app/text.h"

namespace warplight {
namespace {

namespace fs = std::filesystem;

Container containerOf(const fs::path& path) {
    return Container(writableFormatOf(path), lowerCase(path.extension().string()));
}

bool goesInOneFile(const std::vector<PageHeader>& pages, FileFormat format) {
    const auto isFrame = [&](const PageHeader& page) {
        return page.metadata.frameMilliseconds && page.format == pages.front().format;
    };
    return pages.size() == 1 || format == FileFormat::Tiff ||
           (format == FileFormat::WebP && std::ranges::all_of(pages, isFrame));
}

std::vector<fs::path> numbered(const fs::path& path, std::size_t count) {
    std::vector<fs::path> paths;
    for (std::size_t number = 1; number <= count; ++number)
        paths.push_back(fs::path(path).replace_filename(std::format(
            "{}-{:0{}}{}", path.stem().string(), number, std::to_string(count).size(), path.extension().string())));
    return paths;
}

void appendNew(std::vector<std::string>& lines, const std::vector<std::string>& more) {
    for (const std::string& line : more)
        if (!std::ranges::contains(lines, line)) lines.push_back(line);
}

struct Prepared {
    WritePlan plan;
    std::vector<PageHeader> pages;  ///< As they are written.
};

Prepared prepare(const Header& header, const fs::path& path, const Container& container, Strip strip) try {
    Prepared prepared{{{path}}};
    auto& [paths, notes] = prepared.plan;
    std::vector<std::string> leftOut;
    for (const PageHeader& page : header.pages) {
        Fitted fitted = fit(page, container, strip);
        appendNew(notes, fitted.notes);
        appendNew(leftOut, fitted.page.metadata.leftOut);
        prepared.pages.push_back(std::move(fitted.page));
    }
    if (QByteArray& description = prepared.pages.front().metadata.description; prepared.pages.size() == 1)
        description = descriptionOfOnePage(description);
    if (!goesInOneFile(prepared.pages, container.format)) {
        paths = numbered(path, header.pages.size());
        notes.push_back(
            std::format("{} has no pages, so the {} pages become numbered files", container.name, paths.size()));
    }
    if (!leftOut.empty()) notes.push_back("not kept: " + join(leftOut, ", "));
    return prepared;
} catch (const Error& error) {
    throw Error(std::format("cannot write {}: {}", path.string(), error.what()));
}

void encodeAs(const Container& container, const encode::Call& call) {
    switch (container.format) {
        case FileFormat::Jpeg:
            return encode::jpeg(call);
        case FileFormat::Png:
            return encode::png(call);
        case FileFormat::Tiff:
            return encode::tiff(call);
        case FileFormat::WebP:
            return encode::webP(call);
        case FileFormat::Bmp:
            return encode::bmp(call);
        default:
            return container.bilevel ? encode::pbm(call) : encode::pnm(call);
    }
}

}  // namespace

WritePlan planWrite(const Header& header, const fs::path& path, const WriteOptions& options) {
    return prepare(header, path, containerOf(path), options.strip).plan;
}

WritePlan writeDocument(const Document& document, const fs::path& path, const WriteOptions& options, const Job& job) {
    const Container container = containerOf(path);
    const auto [plan, headers] = prepare(headerOf(document), path, container, options.strip);
    const auto files = static_cast<int>(plan.paths.size());
    if (files > 1)
        for (const fs::path& name : plan.paths) checkWritable(name, options.overwrite);

    const std::size_t pagesEach = headers.size() / files;
    for (int index = 0; index < files; ++index) {
        job.throwIfStopped();
        AtomicFile file(plan.paths[index], options.overwrite);
        std::vector<Page> pages;
        for (std::size_t page = index * pagesEach; page < (index + 1) * pagesEach; ++page)
            pages.push_back({convert(document.pages[page].image, headers[page].format), headers[page].metadata});
        encodeAs(container, {pages, options.quality, file, job.part(index, files)});
        job.throwIfStopped();
        file.commit(options.beforeNaming);
    }
    return plan;
}

}  // namespace warplight
