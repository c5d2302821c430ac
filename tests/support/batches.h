#pragma once

#include <QMap>
#include <string>
#include <vector>

#include "app/batch/pipeline.h"
#include "tests/support/program.h"

namespace warplight::test {

/// A folder to read, and beside it the name of one to write.
class BatchFolders {
public:
    BatchFolders();

    /// Writes an image in the format of its name. Without one, a small picture that no other name has.
    std::filesystem::path add(const std::string& name, const Image& image = {}) const;
    /// Named 0.EXTENSION, 1.EXTENSION and so on.
    void addMany(int count, const std::string& extension, const Format& format = {24, 16, 3}) const;

    /// On the CPU.
    batch::Request request(const std::vector<std::string>& steps = {"rotate"}) const;
    /// For the program.
    std::vector<std::string> command(const std::vector<std::string>& options = {}) const;

    Scratch scratch;
    std::filesystem::path in;
    std::filesystem::path out;
};

/// Plans and runs.
batch::Plan runBatch(const batch::Request& request);

const batch::Item& itemOf(const batch::Plan& plan, const std::string& input);

/// Every file below the folder by its relative path, except the journals.
QMap<QString, QByteArray> filesIn(const std::filesystem::path& folder);

}  // namespace warplight::test
