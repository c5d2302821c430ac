#include "tests/support/batches.h"

#include <algorithm>

#include "app/batch/journal.h"
#include "app/engine/step_text.h"
#include "tests/support/images.h"

namespace warplight::test {

namespace fs = std::filesystem;

BatchFolders::BatchFolders() : in(fs::canonical(scratch.path()) / "in"), out(in.parent_path() / "out") {
    fs::create_directory(in);
}

fs::path BatchFolders::add(const std::string& name, const Image& image) const {
    fs::path path = in / name;
    fs::create_directories(path.parent_path());
    const int seed = static_cast<int>(std::hash<std::string>()(name) % 1'000'000);
    writeDocument({{{image.pixels.empty() ? noise({24, 16, 3}, seed) : image}}}, path, {.overwrite = true});
    return path;
}

void BatchFolders::addMany(int count, const std::string& extension, const Format& format) const {
    for (int index = 0; index < count; ++index) add(std::to_string(index) + "." + extension, noise(format, index + 1));
}

batch::Request BatchFolders::request(const std::vector<std::string>& steps) const {
    batch::Request request{.input = in, .output = out, .backend = {Backend::Cpu}};
    for (const std::string& step : steps) request.recipe.push_back(parseStep(step));
    return request;
}

std::vector<std::string> BatchFolders::command(const std::vector<std::string>& options) const {
    std::vector<std::string> arguments = {"batch", in, out};
    arguments.insert(arguments.end(), options.begin(), options.end());
    return arguments;
}

batch::Plan runBatch(const batch::Request& request) {
    batch::Plan plan = makePlan(request, batch::Foresight::Names);
    runPlan(plan);
    return plan;
}

const batch::Item& itemOf(const batch::Plan& plan, const std::string& input) {
    const auto found = std::ranges::find(plan.items, input, &batch::Item::input);
    if (found == plan.items.end()) qFatal("the plan lacks %s", input.c_str());
    return *found;
}

QMap<QString, QByteArray> filesIn(const fs::path& folder) {
    QMap<QString, QByteArray> files;
    if (!fs::exists(folder)) return files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        if (!entry.is_regular_file() || entry.path().parent_path().filename() == batch::kJournalFolder) continue;
        files[QString::fromStdString(entry.path().lexically_relative(folder))] = contentsOf(entry.path());
    }
    return files;
}

}  // namespace warplight::test
