#include "app/batch/request.h"

#include <QCryptographicHash>
#include <QtEndian>
#include <cmath>
#include <format>

#include "app/engine/recipe_file.h"
#include "app/error.h"
#include "app/text.h"

namespace warplight::batch {
namespace {

/// Shards and journals of different releases must agree on this.
std::uint64_t stableHash(std::string_view text) {
    const QByteArray digest = QCryptographicHash::hash(QByteArrayView(text), QCryptographicHash::Sha1);
    return qFromBigEndian<quint64>(digest.constData());
}

}  // namespace

Shard Shard::parse(std::string_view text) {
    constexpr double kMostShards = 1e6;
    const std::vector<std::string_view> parts = split(text, '/');
    const double index = parseNumber(trim(parts.front())).value_or(0);
    const double count = parseNumber(trim(parts.back())).value_or(0);
    const bool whole = index == std::floor(index) && count == std::floor(count);
    if (parts.size() != 2 || !whole || index < 1 || index > count || count > kMostShards)
        throw UsageError(std::format("--shard must be I/N with I from 1 to N, such as 1/4, not '{}'", text));
    return {static_cast<int>(index), static_cast<int>(count)};
}

bool Shard::holds(std::string_view relativePath) const {
    return count == 1 || static_cast<int>(stableHash(relativePath) % count) == index - 1;
}

std::string Shard::label() const { return std::format("{}-of-{}", index, count); }

std::string fingerprint(const Request& request) {
    Recipe active = request.recipe;
    std::erase_if(active, [](const Step& step) { return step.bypassed; });
    const Levels range = request.reading.range.value_or(Levels{0, 0});
    const std::string settings =
        std::format("{} {} {} {} {}", formatRecipe(active), request.writing.quality.value_or(0),
                    static_cast<int>(request.writing.strip), range.black, range.white);
    return std::format("{:016x}", stableHash(settings));
}

}  // namespace warplight::batch
