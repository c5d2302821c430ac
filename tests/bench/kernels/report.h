#pragma once

#include <span>
#include <string>

#include "tests/bench/kernels/row.h"

namespace warplight::bench {

struct Setting {
    std::string hardware;
    std::string peer;  ///< With its version.
};

std::string tableHead(const Setting& setting);
std::string tableLine(const Row& row);
std::string tableFoot(std::span<const Row> rows);

std::string toJson(const Setting& setting, std::span<const Row> rows);

}  // namespace warplight::bench
