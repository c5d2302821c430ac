#include "app/files/deflate.h"

#include <algorithm>
#include <memory>
#include <vector>

#include <isa-l/igzip_lib.h>

#include "app/error.h"

namespace warplight {
namespace {

/// ISA-L takes no const.
std::uint8_t* octets(const char* bytes) { return reinterpret_cast<std::uint8_t*>(const_cast<char*>(bytes)); }

}  // namespace

QByteArray deflated(std::string_view bytes) {
    constexpr std::size_t kLongestPiece = std::size_t{1} << 26U;
    constexpr std::size_t kHeaders = 1024;
    thread_local std::vector<std::uint8_t> tables(ISAL_DEF_LVL1_DEFAULT);
    const auto state = std::make_unique<isal_zstream>();
    isal_deflate_init(state.get());
    state->gzip_flag = IGZIP_ZLIB;
    state->level = 1;  // Noisy pixels hold few repeats, so a harder search gains little.
    state->level_buf = tables.data();
    state->level_buf_size = tables.size();

    QByteArray stream;
    while (state->internal_state.state != ZSTATE_END) {
        if (state->avail_in == 0) {
            state->next_in = octets(bytes.data());
            state->avail_in = std::min(bytes.size(), kLongestPiece);
            bytes.remove_prefix(state->avail_in);
            state->end_of_stream = bytes.empty() ? 1 : 0;
        }
        state->avail_out = state->avail_in + kHeaders;
        stream.resize(stream.size() + state->avail_out);
        state->next_out = octets(stream.data() + stream.size() - state->avail_out);
        if (isal_deflate(state.get()) != COMP_OK) throw Error("the pixels could not be compressed");
        stream.chop(state->avail_out);
    }
    return stream;
}

QByteArray inflated(std::string_view stream) {
    constexpr std::size_t kGreatestRatio = 1032;
    constexpr std::size_t kLongest = std::size_t{64} << 20U;
    QByteArray bytes(std::min(stream.size() * kGreatestRatio, kLongest), Qt::Uninitialized);
    const auto state = std::make_unique<inflate_state>();
    isal_inflate_init(state.get());
    state->crc_flag = ISAL_ZLIB;
    state->next_in = octets(stream.data());
    state->avail_in = stream.size();
    state->next_out = octets(bytes.data());
    state->avail_out = bytes.size();
    if (isal_inflate_stateless(state.get()) != ISAL_DECOMP_OK)
        throw Error("the file is damaged: its compressed metadata cannot be unpacked");
    bytes.resize(state->total_out);
    bytes.squeeze();
    return bytes;
}

}  // namespace warplight
