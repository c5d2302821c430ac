#pragma once

#include <QByteArray>
#include <string_view>

// zlib streams, by ISA-L: several times as quick as zlib itself.

namespace warplight {

QByteArray deflated(std::string_view bytes);

/// For metadata. Throws Error if the stream is damaged, or larger than any metadata is.
QByteArray inflated(std::string_view stream);

}  // namespace warplight
