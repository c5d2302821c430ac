#pragma once

#include <stop_token>
#include <vector>

#include "app/batch/item.h"
#include "app/batch/request.h"

namespace warplight::batch {

constexpr const char* kNoImage = "not a supported image";

/// Whether `path` is `folder` or lies below it. Both are canonical.
bool isWithin(const std::filesystem::path& path, const std::filesystem::path& folder);

/// The contents of the request's input folder, in the order of their paths, without opening a file. What cannot be an
/// input is skipped or has failed, with the cause. The request's folders are canonical. Throws Cancelled.
std::vector<Item> listInputs(const Request& request, const std::stop_token& stop);

}  // namespace warplight::batch
