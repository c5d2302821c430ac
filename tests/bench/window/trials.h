#pragma once

#include <QString>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace warplight::bench {

struct Figure {
    std::string name;  ///< With its unit.
    double value = 0;
    std::optional<double> target;  ///< The most that it may be.

    bool missed() const { return target && value > *target; }
};

struct Plan {
    std::filesystem::path photo;
    int moves = 0;
    int changes = 0;
    bool eachFilter = false;  ///< Time only that.
};

struct Results {
    QString machine;
    std::vector<Figure> figures;
};

Results runTrials(const Plan& plan);

/// What the child process of the start-up trial does.
void showFirstPicture(const std::filesystem::path& photo);

}  // namespace warplight::bench
