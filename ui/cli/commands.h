#pragma once

namespace CLI {
class App;
}

namespace warplight::cli {

// Each adds a subcommand whose callback does the work. A command fails by throwing: UsageError exits 2, any other
// exception exits 1, and CLI::RuntimeError exits with its code and no further message.

void addApply(CLI::App& app);
void addBatch(CLI::App& app);
void addCompare(CLI::App& app);
void addIntegral(CLI::App& app);
void addFilters(CLI::App& app);
void addDevices(CLI::App& app);

}  // namespace warplight::cli
