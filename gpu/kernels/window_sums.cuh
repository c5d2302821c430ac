#pragma once

// Sums over a square window around every pixel, at a cost that does not depend on its size.
//
// A block owns a strip of columns and slides down a band of rows. Each thread keeps the sums of a run of columns in
// registers: at each step one row enters them and one leaves. window_row.cuh turns those into window sums, and the
// operation turns these into results, so that no sum ever reaches global memory. A band starts by adding up its first
// window; when that is several bands tall, it looks most of it up in a small table of the sums of whole bands.

#include <algorithm>
#include <cstring>

#include "gpu/kernels/window_row.cuh"
#include "gpu/runtime/launch.cuh"

namespace warplight::gpu {

template <class Operation>
struct WindowPass {
    // A thread takes as many samples, and a multiprocessor as many threads, as leave the sums in registers.
    static constexpr int kSumBytes = Operation::kSummands * sizeof(typename Operation::WidestSum);
    static constexpr int kInBytes = sizeof(typename Operation::In);
    static constexpr int kRun = kInBytes <= 2 && kSumBytes <= 4 * kInBytes ? 16 : 8;
    static constexpr int kResidentThreads = kSumBytes == 4 ? 768 : 512;
    static constexpr int kResidentBlocks = kRun / 8;  ///< Of the largest size.
    static constexpr int kMostThreads = kResidentThreads / kResidentBlocks;
    static_assert(kMostThreads * kRun > 4 * kLargestWindowRadius, "a strip is wider than its two halos");

    using Table = SumTable<typename Operation::WidestColumn>;

    Planes<const typename Operation::In> source;
    Planes<const typename Operation::Centre> centres;
    Planes<typename Operation::Out> target;
    Operation::Settings settings;
    const ImageSurvey* survey;  ///< On the device, or null if the operation needs none.

    StripPlan<kRun> plan{settings.window, source.width, kMostThreads, kResidentThreads};
    int bandHeight = 1;
    int bandsLookedUp = 0;  ///< In each band's first window.
    Table bandSums;         ///< Bands start `radius` rows up. A row holds each summand of each plane.

    constexpr int tableWidth() const { return roundUp(source.width, kWarpSize); }
    __device__ Operation operation() const { return {settings, survey == nullptr ? ImageSurvey{} : *survey}; }
};

/// A thread's run of samples. They wait as whole words, or each would take a register of its own.
template <class T, int kRun>
struct Run {
    Pack<std::uint32_t, sizeof(T) * kRun / 4> words{};

    __device__ T operator[](int index) const {
        if constexpr (sizeof(T) == 1) {
            return __byte_perm(words[index / 4], 0, 0x4440 + index % 4);
        } else {
            T sample;
            memcpy(&sample, reinterpret_cast<const std::byte*>(&words) + index * sizeof(T), sizeof(T));
            return sample;
        }
    }
};

/// Walks down a plane and its borders, a run at a time.
template <class T, int kRun>
class RunCursor {
public:
    __device__ RunCursor(const Planes<const T>& planes, int plane, int x, int y, Border border = Border::Zero)
        : planes_(planes), top_(planes.row(plane, 0) + x), y_(y), border_(border) {
        seek();
    }

    /// Reads zeros unless the run is wanted.
    __device__ auto read(bool wanted) {
        using Loaded = Run<T, kRun>;
        const Loaded run = wanted && !isZero_ ? *reinterpret_cast<const Loaded*>(address_) : Loaded{};
        advance();
        return run;
    }

private:
    __device__ void advance() {
        address_ += planes_.pitch;
        if (static_cast<unsigned>(y_++) >= planes_.height - 1U) [[unlikely]]
            seek();
    }

    __device__ void seek() {
        const int inside = borderIndex(y_, planes_.height, border_);
        isZero_ = inside < 0;
        address_ = reinterpret_cast<const std::byte*>(top_) + max(inside, 0) * planes_.pitch;
    }

    const Planes<const T>& planes_;
    const T* top_;
    int y_;
    Border border_;
    const std::byte* address_ = nullptr;
    bool isZero_ = false;
};

template <class Summand, int kRun>
struct ColumnSums {
    using Sum = Summand::Sum;

    Summand summand;
    Pack<typename Summand::Column, kRun> sums{};

    template <class T>
    __device__ void add(const Run<T, kRun>& row) {
        if constexpr (std::is_same_v<Summand, Samples<std::uint8_t>>) {
#pragma unroll
            for (int i = 0; i < kRun; ++i) sums[i] = __dp4a(row.words[i / 4], 1U << (i % 4 * 8), sums[i]);
        } else {
            slide(row, {});
        }
    }

    template <class T>
    __device__ void slide(const Run<T, kRun>& entering, const Run<T, kRun>& leaving) {
#pragma unroll
        for (int i = 0; i < kRun; ++i) sums[i] += summand(entering[i]) - summand(leaving[i]);
    }
};

/// The run of columns that one thread sums, in one plane.
template <class Operation>
struct Columns {
    static constexpr int kRun = WindowPass<Operation>::kRun;
    using Row = Run<typename Operation::In, kRun>;
    using Entries = Pack<typename Operation::WidestColumn, kRun>;

    const WindowPass<Operation>& pass;
    int plane;
    int x;
    bool exist;

    __device__ RunCursor<typename Operation::In, kRun> cursor(int y) const {
        return {pass.source, plane, x, y, pass.plan.window.border};
    }

    __device__ void addRows(int first, int end, auto&... columns) const {
        constexpr int kBatch = sizeof(Row) <= 16 ? 8 : sizeof(Row) <= 32 ? 4 : 2;
        auto rows = cursor(first);
#pragma unroll 1
        for (; first < end; first += kBatch) {
            Row batch[kBatch];
#pragma unroll
            for (int i = 0; i < kBatch; ++i) batch[i] = rows.read(exist && first + i < end);
#pragma unroll
            for (int i = 0; i < kBatch; ++i) (columns.add(batch[i]), ...);
        }
    }

    __device__ Entries& entries(int band, int summand) const {
        const std::size_t line = plane * Operation::kSummands + summand;
        return *reinterpret_cast<Entries*>(pass.bandSums.row(band) + line * pass.tableWidth() + x);
    }

    __device__ void storeBand(int band, int summand, const auto& columns) const {
        Entries widened;
#pragma unroll
        for (int i = 0; i < kRun; ++i) widened[i] = columns.sums[i];
        entries(band, summand) = widened;
    }

    __device__ void lookUpBands(int first, int summand, auto& columns) const {
        const Entries above = entries(first, summand);
        const Entries below = entries(first + pass.bandsLookedUp, summand);
#pragma unroll
        for (int i = 0; i < kRun; ++i) columns.sums[i] = below[i] - above[i];
    }
};

/// Calls `work` with zeroed ColumnSums for each of the operation's summands.
template <int kRun, class... Summands>
__device__ void withColumnSums(const std::tuple<Summands...>& summands, const auto& work) {
    work(ColumnSums<Summands, kRun>{std::get<Summands>(summands)}...);
}

constexpr int kBandSumThreads = 128;

template <class Operation>
__global__ __launch_bounds__(kBandSumThreads) void sumBands(const __grid_constant__ WindowPass<Operation> pass) {
    constexpr int kRun = WindowPass<Operation>::kRun;
    const unsigned runsPerRow = pass.tableWidth() / kRun;
    const unsigned run = blockIdx.x * kBandSumThreads + threadIdx.x;
    const auto band = static_cast<int>(run / runsPerRow);
    if (band >= pass.bandSums.rows) return;
    const Columns<Operation> own{pass, static_cast<int>(blockIdx.y), static_cast<int>(run % runsPerRow) * kRun, true};
    const int top = band * pass.bandHeight - pass.plan.window.radius;

    withColumnSums<kRun>(pass.operation().summands, [&](auto... columns) {
        own.addRows(top, top + pass.bandHeight, columns...);
        int summand = 0;
        (own.storeBand(band, summand++, columns), ...);
    });
}

template <class Sum>
__global__ __launch_bounds__(kScanThreads) void scanBands(const SumTable<Sum> table) {
    table.scan(blockIdx.x);
}

template <class Operation>
__global__ __launch_bounds__(
    WindowPass<Operation>::kMostThreads,
    WindowPass<Operation>::kResidentBlocks) void slideWindows(const __grid_constant__ WindowPass<Operation> pass) {
    constexpr int kRun = WindowPass<Operation>::kRun;
    const Operation operation = pass.operation();
    const Strip<kRun> strip{pass.plan, static_cast<int>(blockIdx.x % pass.plan.strips)};
    const Columns<Operation> own{pass, static_cast<int>(blockIdx.y), strip.x, strip.sums()};
    const auto band = static_cast<int>(blockIdx.x / pass.plan.strips);
    const int radius = pass.plan.window.radius;
    const int top = band * pass.bandHeight;
    const int bottom = min(top + pass.bandHeight, pass.source.height);

    const auto write = [&](std::byte* target, const auto& centres, const auto&... windows) {
        if (!strip.writes()) return;
        Pack<typename Operation::Out, kRun> results;
#pragma unroll
        for (int i = 0; i < kRun; ++i) results[i] = operation(centres[i], own.plane, windows[i]...);
        *reinterpret_cast<decltype(results)*>(target) = results;
    };

    withColumnSums<kRun>(operation.summands, [&](auto... columns) {
        if (int summand = 0; pass.bandsLookedUp > 0 && own.exist) (own.lookUpBands(band, summand++, columns), ...);
        own.addRows(top - radius + pass.bandsLookedUp * pass.bandHeight, top + radius + 1, columns...);

        auto rowsEntering = own.cursor(top + radius + 1);
        auto rowsLeaving = own.cursor(top - radius);
        const auto* centre = reinterpret_cast<const std::byte*>(pass.centres.row(own.plane, top) + own.x);
        auto* target = reinterpret_cast<std::byte*>(pass.target.row(own.plane, top) + own.x);
        for (int y = top; y < bottom; ++y, centre += pass.centres.pitch, target += pass.target.pitch) {
            // These loads are under way while the block works on the row.
            using Centres = Run<typename Operation::Centre, kRun>;
            const Centres centres = strip.writes() ? *reinterpret_cast<const Centres*>(centre) : Centres{};
            const auto entering = rowsEntering.read(own.exist && y + 1 < bottom);
            const auto leaving = rowsLeaving.read(own.exist && y + 1 < bottom);
            write(target, centres, strip.template sumAcross<typename decltype(columns)::Sum>(columns.sums)...);
            (columns.slide(entering, leaving), ...);
        }
    });
}

template <class Operation>
void sumWindows(const char* name, WindowPass<Operation> pass, const Stream& stream) {
    constexpr int kMostBandsInAWindow = 256;
    constexpr int kMostRowsAdded = 40;
    constexpr int kMostBandsAdded = 3;
    const int side = pass.plan.window.side();
    const int planes = pass.source.count;
    const std::size_t sharedBytes =
        pass.plan.runs() * sizeof(PrefixRun<typename Operation::WidestSum, WindowPass<Operation>::kRun>);

    // Bands are as tall as still fills the device, because each has to start afresh.
    const int resident = residentBlocks(slideWindows<Operation>, pass.plan.threads, sharedBytes, stream);
    const int leastHeight = divideUp(side, kMostBandsInAWindow);
    pass.bandHeight =
        std::max(divideUp(pass.source.height, std::max(resident / (pass.plan.strips * planes), 1)), leastHeight);
    const int bands = divideUp(pass.source.height, pass.bandHeight);

    Buffer table;
    if (side > kMostBandsAdded * pass.bandHeight + kMostRowsAdded) {
        pass.bandsLookedUp = side / pass.bandHeight;
        pass.bandSums.columns = std::size_t{Operation::kSummands} * planes * pass.tableWidth();
        pass.bandSums.rows = bands - 1 + pass.bandsLookedUp;
        table = Buffer(pass.bandSums.size() * sizeof *pass.bandSums.entries, stream);
        pass.bandSums.entries = table.data<typename Operation::WidestColumn>();
        const int runs = pass.bandSums.rows * (pass.tableWidth() / pass.kRun);
        launch("window sums: sum bands", sumBands<Operation>,
               {dim3(divideUp(runs, kBandSumThreads), planes), kBandSumThreads}, stream, pass);
        launch("window sums: scan bands", scanBands<typename Operation::WidestColumn>,
               {pass.bandSums.scanBlocks(), kScanThreads}, stream, pass.bandSums);
    }
    launch(name, slideWindows<Operation>,
           {dim3(bands * pass.plan.strips, planes), dim3(pass.plan.threads), sharedBytes}, stream, pass);
}

}  // namespace warplight::gpu
