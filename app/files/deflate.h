#pragma once

#include <QByteArray>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

struct inflate_state;  // NOLINT(readability-identifier-naming): ISA-L's name.

// zlib streams, by ISA-L: several times as quick as zlib itself.

namespace warplight {

QByteArray deflated(std::string_view bytes);

/// Unpacks a stream that lies in pieces.
class Inflater {
public:
    explicit Inflater(std::vector<std::string_view> pieces);
    ~Inflater();

    /// Returns how many bytes it has filled: all, unless the stream has ended. Throws Error if that is damaged.
    std::size_t read(std::span<std::uint8_t> target);

private:
    std::vector<std::string_view> pieces_;
    std::size_t next_ = 0;
    std::unique_ptr<inflate_state> state_;
};

/// For metadata. Throws Error if the stream is damaged, or larger than any metadata is.
QByteArray inflated(std::string_view stream);

}  // namespace warplight
