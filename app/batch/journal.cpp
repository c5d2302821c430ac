#include "app/batch/journal.h"

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <format>
#include <fstream>
#include <utility>

#include <sys/file.h>

#include "app/error.h"
#include "app/text.h"

// A record is a line of percent-encoded fields, each followed by a tab:
//
//     run     VERSION FINGERPRINT INPUT_FOLDER
//     wrote   OUTPUT BYTES MODIFIED INPUT BYTES MODIFIED CHANGED
//     nvjpeg  INPUT
//     left    INPUT
//
// Its line break comes first, so a record that was cut short has too few fields, and harms no other.

namespace warplight::batch {
namespace {

namespace fs = std::filesystem;

constexpr int kVersion = 1;
constexpr std::string_view kExtension = ".journal";

std::vector<std::string> fieldsOf(std::string_view line) {
    std::vector<std::string> fields;
    for (const std::string_view field : split(line, '\t'))
        fields.push_back(QByteArray::fromPercentEncoding(QByteArrayView(field).toByteArray()).toStdString());
    fields.pop_back();
    return fields;
}

std::int64_t numberIn(const std::string& field) {
    std::int64_t number = 0;
    std::from_chars(field.data(), field.data() + field.size(), number);
    return number;
}

}  // namespace

History::History(fs::path outputFolder) : folder_(std::move(outputFolder)) {
    if (!fs::is_directory(folder_ / kJournalFolder)) return;
    std::vector<std::pair<fs::file_time_type, fs::path>> journals;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_ / kJournalFolder))
        if (entry.path().extension() == kExtension) journals.emplace_back(entry.last_write_time(), entry.path());
    std::ranges::sort(journals);
    for (const auto& [time, path] : journals) read(path);
}

void History::read(const fs::path& journal) {
    std::ifstream file(journal);
    if (!file) throw Error(std::format("cannot read {}: {}", journal.string(), std::generic_category().message(errno)));
    std::string fingerprint;
    std::string inputFolder;
    for (std::string line; std::getline(file, line);) {
        const std::vector<std::string> fields = fieldsOf(line);
        const auto is = [&](std::string_view kind, std::size_t size) {
            return fields.size() >= size && fields.front() == kind;
        };
        const auto number = [&](int index) { return numberIn(fields[index]); };

        if (is("run", 4)) {
            if (number(1) > kVersion) throw Error(journal.string() + " is from a later Warplight; update this one");
            fingerprint = fields[2];
            inputFolder = fields[3];
        } else if (is("wrote", 8)) {
            origins_.emplace(fields[1], Origin{.output = {number(2), number(3)},
                                               .folder = inputFolder,
                                               .input = fields[4],
                                               .inputStamp = {number(5), number(6), number(7)},
                                               .fingerprint = fingerprint});
            inNvJpeg_.erase(fields[4]);
        } else if (is("nvjpeg", 2)) {
            inNvJpeg_.insert(fields[1]);
        } else if (is("left", 2)) {
            inNvJpeg_.erase(fields[1]);
        }
    }
}

const Origin* History::originOf(const std::string& output) const {
    const auto [first, last] = origins_.equal_range(output);
    const std::optional<Stamp> present = first == last ? std::nullopt : stampOf(folder_ / output);
    for (auto record = first; present && record != last; ++record)
        if (record->second.output.resembles(*present)) return &record->second;
    return nullptr;
}

Journal::Journal(const Request& request) {
    const fs::path folder = request.output / kJournalFolder;
    if (std::error_code error; !fs::create_directories(folder, error) && error)
        throw Error(std::format("cannot write to {}: {}", request.output.string(), error.message()));
    const fs::path path = folder / (request.shard.label() + std::string(kExtension));
    file_.setFileName(path);
    if (!file_.open(QIODevice::Append | QIODevice::Unbuffered))
        throw Error(std::format("cannot write {}: {}", path.string(), file_.errorString().toStdString()));
    if (flock(file_.handle(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        throw Error(std::format("another batch is writing to {}; let it finish, or give each its own --shard",
                                request.output.string()));
    append({"run", std::to_string(kVersion), fingerprint(request), request.input.string()});
}

void Journal::willWrite(const std::string& output, const Stamp& outputStamp, const std::string& input,
                        const Stamp& inputStamp) {
    append({"wrote", output, std::to_string(outputStamp.bytes), std::to_string(outputStamp.modified), input,
            std::to_string(inputStamp.bytes), std::to_string(inputStamp.modified), std::to_string(inputStamp.changed)});
}

void Journal::entersNvJpeg(const std::string& input) { append({"nvjpeg", input}); }

void Journal::leftNvJpeg(const std::string& input) { append({"left", input}); }

void Journal::append(std::initializer_list<std::string> fields) {
    QByteArray record = "\n";
    for (const std::string& field : fields) record += QByteArray::fromStdString(field).toPercentEncoding("/ ") + '\t';
    const std::scoped_lock lock(mutex_);
    if (file_.write(record) != record.size())
        throw Error(
            std::format("cannot write {}: {}", file_.fileName().toStdString(), file_.errorString().toStdString()));
}

}  // namespace warplight::batch
