#include "app/files/deflate.h"

#include <algorithm>
#include <memory>
#include <vector>

#include <isa-l/igzip_lib.h>

#include "app/files/bytes.h"

namespace warplight {
namespace {

/// ISA-L takes no const.
std::uint8_t* octets(std::span<const char> bytes) {
    return reinterpret_cast<std::uint8_t*>(const_cast<char*>(bytes.data()));
}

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
            state->next_in = octets(bytes);
            state->avail_in = std::min(bytes.size(), kLongestPiece);
            bytes.remove_prefix(state->avail_in);
            state->end_of_stream = bytes.empty() ? 1 : 0;
        }
        state->avail_out = state->avail_in + kHeaders;
        stream.resize(stream.size() + state->avail_out);
        state->next_out = octets(stream) + stream.size() - state->avail_out;
        if (isal_deflate(state.get()) != COMP_OK) throw Error("the pixels could not be compressed");
        stream.chop(state->avail_out);
    }
    return stream;
}

Inflater::Inflater(std::vector<std::string_view> pieces)
    : pieces_(std::move(pieces)), state_(std::make_unique_for_overwrite<inflate_state>()) {
    isal_inflate_init(state_.get());
    state_->crc_flag = ISAL_ZLIB;
}

Inflater::~Inflater() = default;

std::size_t Inflater::read(std::span<std::uint8_t> target) {
    state_->next_out = target.data();
    state_->avail_out = target.size();
    while (true) {
        if (isal_inflate(state_.get()) != ISAL_DECOMP_OK) throwDamaged("its compressed data cannot be unpacked");
        if (state_->avail_out == 0 || state_->block_state == ISAL_BLOCK_FINISH)
            return target.size() - state_->avail_out;
        if (next_ == pieces_.size()) throwDamaged("its compressed data ends early");
        state_->next_in = octets(pieces_[next_]);
        state_->avail_in = pieces_[next_++].size();
    }
}

QByteArray inflated(std::string_view stream) {
    constexpr std::size_t kGreatestRatio = 1032;
    constexpr std::size_t kLongest = std::size_t{64} << 20U;
    QByteArray bytes(std::min(stream.size() * kGreatestRatio, kLongest), Qt::Uninitialized);
    const std::size_t size = Inflater({stream}).read({octets(bytes), static_cast<std::size_t>(bytes.size())});
    if (size == kLongest) throw Error("the file is damaged: its compressed metadata has no end");
    bytes.resize(size);
    bytes.squeeze();
    return bytes;
}

}  // namespace warplight
