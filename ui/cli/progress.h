#pragma once

#include <QElapsedTimer>
#include <cstddef>
#include <string>

namespace warplight::cli {

/// On standard error: a bar that is redrawn on a terminal, and a plain line now and then elsewhere.
class Progress {
public:
    explicit Progress(std::size_t total);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    void show(std::size_t finished);
    /// Takes the bar away until the next `show`, to make room for a line of text.
    void clear() const;

private:
    std::size_t total_;
    bool onTerminal_;
    QElapsedTimer timer_;
    double nextLineAt_ = 1;  ///< In seconds.
};

}  // namespace warplight::cli
