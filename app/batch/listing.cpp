#include "app/batch/listing.h"

#include <QRegularExpression>
#include <algorithm>
#include <set>

#include <fnmatch.h>

#include "app/batch/journal.h"
#include "app/error.h"

namespace warplight::batch {
namespace {

namespace fs = std::filesystem;

/// From the shell's {a,b} to fnmatch's @(a|b).
std::string withAlternatives(const std::string& glob) {
    static const QRegularExpression comma(",(?=[^{]*})");
    static const QRegularExpression braces("{([^}]*)}");
    return QString::fromStdString(glob).replace(comma, "|").replace(braces, R"(@(\1))").toStdString();
}

class Walk {
public:
    Walk(const Request& request, std::stop_token stop) : request_(request), job_{std::move(stop)} {}

    std::vector<Item> run() && {
        folders_.emplace(false, "");
        while (!folders_.empty()) enter(folders_.extract(folders_.begin()).value().second);
        std::ranges::sort(items_, {}, &Item::input);
        return std::move(items_);
    }

private:
    Item& add(std::string path) { return items_.emplace_back(Item{.input = std::move(path)}); }

    bool isOutput(const fs::path& real) const {
        return isWithin(real, request_.output) && !isWithin(request_.input, request_.output);
    }

    void enter(const std::string& folder) try {
        const fs::path real = fs::canonical(request_.input / folder);
        if (isOutput(real)) return;
        if ((!folder.empty() && isWithin(request_.input, real)) || !entered_.insert(real.string()).second) {
            add(folder).skip("link to a folder already read");
            return;
        }
        for (const fs::directory_entry& entry : fs::directory_iterator(real)) {
            job_.throwIfStopped();
            const std::string name = entry.path().filename().string();
            if (name != kJournalFolder) visit(entry, name, folder.empty() ? name : (fs::path(folder) / name).string());
        }
    } catch (const fs::filesystem_error& error) {
        const std::string cause = "cannot read " + (request_.input / folder).string() + ": " + error.code().message();
        if (folder.empty()) throw Error(cause);
        add(folder).fail(cause);
    }

    void visit(const fs::directory_entry& entry, const std::string& name, const std::string& path) {
        std::error_code unreadable;  // Reported when the file is opened.
        if (entry.is_directory(unreadable)) {
            visitFolder(entry, name, path);
        } else if (!isIncluded(name, path)) {
            add(path).skip("not included");
        } else if (!entry.is_regular_file(unreadable) && entry.exists(unreadable)) {
            add(path).skip(kNoImage);
        } else if (entry.is_symlink(unreadable) && isOutput(fs::weakly_canonical(entry.path(), unreadable))) {
            add(path).skip("link to an output");
        } else {
            add(path);
        }
    }

    void visitFolder(const fs::directory_entry& entry, const std::string& name, const std::string& path) {
        if (entry.path() == request_.output) return;
        if (name.starts_with('.')) {
            add(path).skip("hidden folder");
        } else if (!request_.recursive) {
            add(path).skip("subfolder without --recursive");
        } else {
            folders_.emplace(entry.is_symlink(), path);
        }
    }

    bool isIncluded(const std::string& name, const std::string& path) const {
        return request_.include.empty() || std::ranges::any_of(request_.include, [&](const std::string& glob) {
                   const std::string& subject = glob.contains('/') ? path : name;
                   return subject == glob ||
                          fnmatch(withAlternatives(glob).c_str(), subject.c_str(), FNM_CASEFOLD | FNM_EXTMATCH) == 0;
               });
    }

    const Request& request_;
    Job job_;
    /// Still to be read. Links sort last, so that a folder is read under its own name if it has one.
    std::set<std::pair<bool, std::string>> folders_;
    std::set<std::string> entered_;
    std::vector<Item> items_;
};

}  // namespace

bool isWithin(const fs::path& path, const fs::path& folder) {
    return std::ranges::mismatch(folder, path).in1 == folder.end();
}

std::vector<Item> listInputs(const Request& request, const std::stop_token& stop) { return Walk(request, stop).run(); }

}  // namespace warplight::batch
