#pragma once

#include <cstdint>
#include <memory>
#include <stop_token>
#include <vector>

#include "app/batch/item.h"
#include "app/batch/request.h"

namespace warplight::batch {

class History;

struct Plan {
    Request request;          ///< With canonical folders.
    std::vector<Item> items;  ///< Of the request's shard, in the order of their paths.
    std::shared_ptr<const History> history;
    bool quickerOnCpu = false;  ///< The whole folder is done there before the GPU would have paid for its start.

    std::size_t count(Status status) const;
    /// The indices of the items that a run takes up.
    std::vector<std::size_t> due() const;
};

enum class Foresight : std::uint8_t {
    Names,   ///< Reads a header only where the names depend on it.
    Losses,  ///< Reads every header, to note what each output will lose and to find what must fail.
};

/// Decides what becomes of each file, and writes nothing. Throws UsageError, Error or Cancelled.
Plan makePlan(Request request, Foresight foresight, const std::stop_token& stop = {});

/// Throws Error unless the item may write `output`: nothing is there, or the request overwrites, or it is what an
/// earlier run made of the same input.
void checkMayWrite(const Plan& plan, const Item& item, const std::string& output);

}  // namespace warplight::batch
