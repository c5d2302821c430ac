#include "app/batch/naming.h"

#include <algorithm>
#include <format>
#include <unordered_map>

#include "app/batch/listing.h"
#include "app/error.h"
#include "app/text.h"

namespace warplight::batch {
namespace {

namespace fs = std::filesystem;

std::string bareExtension(const fs::path& path) {
    const std::string extension = path.extension().string();
    return extension.empty() ? extension : extension.substr(1);
}

/// Which input each name in the output folder belongs to.
class Owners {
public:
    Owners(const Request& request, const History& history) : request_(request), history_(history) {}

    void reserve(const std::string& output, const Item& item) { owners_.emplace(output, item.input); }

    /// Gives the item this target, unless another input has any of its files. Returns that input.
    std::optional<std::string> claim(Item& item, const std::string& target, const Header& stack) {
        std::vector<std::string> outputs = {target};
        if (!stack.pages.empty()) {
            const std::vector<fs::path> paths = planWrite(stack, target, request_.writing).paths;
            outputs.assign(paths.begin(), paths.end());
        }
        for (const std::string& output : outputs)
            if (const std::string* owner = ownerOf(output); owner && *owner != item.input) return *owner;
        for (const std::string& output : outputs) reserve(output, item);
        item.target = target;
        item.outputs = std::move(outputs);
        return {};
    }

private:
    const std::string* ownerOf(const std::string& output) const {
        if (const auto found = owners_.find(output); found != owners_.end()) return &found->second;
        const Origin* origin = request_.writing.overwrite ? nullptr : history_.originOf(output);
        return origin ? &origin->input : nullptr;
    }

    const Request& request_;
    const History& history_;
    std::unordered_map<std::string, std::string> owners_;
};

/// For a.png as a.jpg: a-png.jpg, then a-png-2.jpg and so on.
std::string otherName(const fs::path& wanted, const fs::path& input, int attempt) {
    const std::string mark = bareExtension(input).empty() ? "other" : bareExtension(input);
    const std::string number = attempt > 1 ? std::format("-{}", attempt) : "";
    return wanted.parent_path() /
           std::format("{}-{}{}{}", wanted.stem().string(), mark, number, wanted.extension().string());
}

}  // namespace

NameTemplate::NameTemplate(std::string_view text) {
    const auto refuse = [&](std::string_view cause) { throw UsageError(std::format("--name '{}' {}", text, cause)); };
    constexpr std::string_view kAnyExtension = ".{ext}";  // Goes without saying.
    text_ = text.ends_with(kAnyExtension) ? text.substr(0, text.size() - kAnyExtension.size()) : text;

    const std::string example = nameFor("folder/stem.ext");
    if (example.find_first_of("{}") != std::string::npos) refuse("may hold only {stem}, {ext} and {folder} in braces");
    if (!text_.contains("{stem}")) refuse("must hold {stem}, as in {stem}-sharp");
    if (text_.contains('/')) refuse("must not hold a slash: the output mirrors the input's folders");
    if (formatOfName(example)) refuse("must not end in an extension: --format sets that");
}

std::string NameTemplate::nameFor(const fs::path& input) const {
    std::string name;
    for (std::string_view rest = text_; !rest.empty();) {
        const auto take = [&](std::string_view field) {
            const bool found = rest.starts_with(field);
            if (found) rest.remove_prefix(field.size());
            return found;
        };
        if (take("{stem}")) {
            name += input.stem().string();
        } else if (take("{ext}")) {
            name += bareExtension(input);
        } else if (take("{folder}")) {
            name += input.parent_path().filename().string();
        } else {
            name += rest.front();
            rest.remove_prefix(1);
        }
    }
    return name;
}

std::string parseExtension(std::string_view format) {
    const std::string extension = "." + lowerCase(format.substr(format.starts_with('.') ? 1 : 0));
    std::vector<std::string_view> usual;
    for (const FormatTraits& traits : fileFormats()) {
        if (!traits.writable) continue;
        if (std::ranges::contains(traits.extensions, extension)) return extension;
        usual.push_back(traits.extensions.front().substr(1));
    }
    throw UsageError(std::format("--format must be one of {}, not '{}'", join(usual, ", "), format));
}

void makeOutputsDistinct(std::span<Item> items, std::span<const Header> stacks, const Request& request,
                         const History& history) {
    Owners owners(request, history);
    if (isWithin(request.input, request.output)) {
        const fs::path prefix = request.input.lexically_relative(request.output);
        for (const Item& item : items)
            if (item.cause != kEarlierOutput) owners.reserve((prefix / item.input).lexically_normal(), item);
    }

    // A file that keeps its extension has the first right to a name, and a second choice comes after every first.
    std::vector<std::size_t> order;
    for (std::size_t index = 0; index < items.size(); ++index)
        if (items[index].status == Status::Pending) order.push_back(index);
    std::ranges::stable_partition(order, [&](std::size_t index) {
        const Item& item = items[index];
        return stacks[index].pages.empty() && item.input.ends_with(item.target.substr(item.target.rfind('.')));
    });

    std::vector<std::pair<std::size_t, std::string>> refused;
    for (const std::size_t index : order)
        if (const auto rival = owners.claim(items[index], items[index].target, stacks[index]))
            refused.emplace_back(index, *rival);

    for (const auto& [index, rival] : refused) {
        Item& item = items[index];
        const fs::path wanted = item.target;
        for (int attempt = 1; owners.claim(item, otherName(wanted, item.input, attempt), stacks[index]);) ++attempt;
        item.note(std::format("named {}, because {} would share its name", item.outputs.front(), rival));
    }
}

}  // namespace warplight::batch
