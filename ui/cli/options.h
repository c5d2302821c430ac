#pragma once

#include <string_view>

#include "app/engine/backend.h"
#include "app/files/read.h"
#include "app/files/write.h"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
class Option;
}  // namespace CLI

namespace warplight::cli {

// Options that several commands share. Each fills its target before the command's callback runs, so the target must
// live as long as the command.

/// -f, --preset, --recipe
void addStepOptions(CLI::App& command, Recipe& recipe);
/// --backend, and the two below
void addBackendOptions(CLI::App& command, BackendOptions& options);
/// --device, --gpu-memory
void addDeviceOptions(CLI::App& command, BackendOptions& options);
/// --range
void addReadOptions(CLI::App& command, ReadOptions& options);
/// --quality, --strip, --overwrite
void addWriteOptions(CLI::App& command, WriteOptions& options);

/// Read as the parameters of filters are, and with the same messages.
CLI::Option* addWholeNumber(CLI::App& command, std::string_view name, Range range, std::string_view help,
                            const std::function<void(int)>& set);

/// One line on standard error.
void printNote(std::string_view note);

}  // namespace warplight::cli
