#include "sim/device/cpu/cpu_device.hpp"

#include "sim/device/cpu/host.hpp"
#include "spindrift/errors.hpp"

#include <fmt/format.h>
#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_reduce.h>
#include <tbb/parallel_scan.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <limits>
#include <numeric>
#include <thread>
#include <utility>

namespace spindrift {
namespace {

using Indices = tbb::blocked_range<int>;
constexpr std::size_t primitiveGrain = 8192;

template <class T>
T* elements(const RawBuffer& buffer) {
    return static_cast<T*>(buffer.handle());
}

class CpuFerry final : public Ferry {
public:
    std::span<std::byte> deck(std::size_t bytes) override {
        deck_.resize(std::max(bytes, deck_.size()));
        return std::span(deck_).first(bytes);
    }

    void read(const RawBuffer& source, Range part, std::byte* target) override {
        std::copy_n(elements<std::byte>(source) + source.bytesIn(part.first), source.bytesIn(part.count), target);
    }

    void write(RawBuffer& target, Range part, const std::byte* source) override {
        std::copy_n(source, target.bytesIn(part.count), elements<std::byte>(target) + target.bytesIn(part.first));
    }

private:
    std::vector<std::byte> deck_;
};

class CpuDevice final : public Device {
public:
    CpuDevice(const DeviceOptions& options, int threads)
        : Device({"cpu", fmt::format("{} ({} thread{})", processorName(), threads, threads == 1 ? "" : "s"),
                  options.precision, 1, std::nullopt}),
          limit_(tbb::global_control::max_allowed_parallelism, static_cast<std::size_t>(threads)), arena_(threads),
          context_{options.checked, options.tuned,
                   [this](Range range, int grain, const auto& body) { parallelFor(range, grain, body); }} {}

    [[nodiscard]] std::size_t freeBytes() const override { return freeHostBytes(); }

    [[nodiscard]] std::size_t scratchBytes(int size) const override {
        return sizeof(int) * (2 * static_cast<std::size_t>(size) + static_cast<std::size_t>(chunksOf(size)) * radix);
    }

    void write(RawBuffer& target, const void* source) override {
        std::copy_n(static_cast<const std::byte*>(source), target.bytes(), elements<std::byte>(target));
    }

    void read(const RawBuffer& source, void* target) override {
        std::copy_n(elements<std::byte>(source), source.bytes(), static_cast<std::byte*>(target));
    }

    void copy(const RawBuffer& source, RawBuffer& target) override { read(source, target.handle()); }
    void finish() override {}
    std::unique_ptr<Ferry> openFerry() override { return std::make_unique<CpuFerry>(); }

private:
    static constexpr int radixBits = 11;
    static constexpr int radix = 1 << radixBits;
    static constexpr int sortChunk = 1 << 15;

    static int chunksOf(int size) { return size / sortChunk + 1; }

    RawBuffer::Memory allocateZeros(ElementType type, int size) override {
        RawBuffer::Memory memory(std::calloc(static_cast<std::size_t>(size), type.bytes()), std::free);
        if (!memory) {
            throw std::bad_alloc();
        }
        return memory;
    }

    void parallelFor(Range range, int grain, const std::function<void(Range)>& body) {
        const int pieces = (range.count - 1) / grain + 1;
        if (pieces == 1) {
            body(range);
            return;
        }
        arena_.execute([&] {
            tbb::parallel_for(Indices(0, pieces), [&](const Indices& some) {
                const int skipped = some.begin() * grain;
                const int end = some.end() == pieces ? range.count : some.end() * grain;
                body({range.first + skipped, end - skipped});
            });
        });
    }

    void run(const Launch& launch) override {
        try {
            launch.onCpu(launch.kernel, launch.range, context_);
        } catch (const std::logic_error& fault) {
            throw std::logic_error(fmt::format("kernel {}: {}", launch.name, fault.what()));
        }
    }

    void growScratch(int size) override {
        spareKeys_ = allocate<int>(size);
        spareOrder_ = allocate<int>(size);
        digitCounts_ = allocate<int>(chunksOf(size) * radix);
    }

    /// Calls visit(index, the counters of its chunk) for all indices: chunks in parallel, each in order.
    template <class Visit>
    void forEachInChunks(int size, const Visit& visit) {
        parallelFor({0, size}, sortChunk, [&](Range piece) {
            for (int index = piece.first; index < piece.first + piece.count; ++index) {
                visit(index, elements<int>(digitCounts_) + static_cast<std::ptrdiff_t>(index / sortChunk) * radix);
            }
        });
    }

    /// One pass of a least-significant-digit radix sort. Without `order`, the keys are in their first places.
    void sortByDigit(int size, int shift, const int* keys, const int* order, int* nextKeys, int* nextOrder) {
        const auto digit = [=](int index) { return (keys[index] >> shift) & (radix - 1); };
        int* counts = elements<int>(digitCounts_);
        const int counters = chunksOf(size) * radix;
        std::fill_n(counts, counters, 0);
        forEachInChunks(size, [&](int index, int* count) { ++count[digit(index)]; });
        int total = 0;
        for (int value = 0; value < radix; ++value) {
            for (int counter = value; counter < counters; counter += radix) {
                total += std::exchange(counts[counter], total);
            }
        }
        forEachInChunks(size, [&](int index, int* next) {
            const int place = next[digit(index)]++;
            nextKeys[place] = keys[index];
            nextOrder[place] = order != nullptr ? order[index] : index;
        });
    }

    // oneTBB's own sort compares, is not stable, and takes several times as long.
    void runSort(const Buffer<int>& keys, int bits, Buffer<int>& sortedKeys, Buffer<int>& order) override {
        const int* fromKeys = elements<int>(keys);
        const int* fromOrder = nullptr;
        const int passes = (bits + radixBits - 1) / radixBits;
        for (int pass = 0; pass < passes; ++pass) {
            const bool toResult = (passes - pass) % 2 == 1;
            int* toKeys = elements<int>(toResult ? sortedKeys : spareKeys_);
            int* toOrder = elements<int>(toResult ? order : spareOrder_);
            sortByDigit(keys.size(), pass * radixBits, fromKeys, fromOrder, toKeys, toOrder);
            fromKeys = toKeys;
            fromOrder = toOrder;
        }
    }

    void runScan(const Buffer<int>& values, Buffer<int>& sums) override {
        const auto scanPiece = [&](const Indices& piece, int sum, bool isFinal) {
            for (int index = piece.begin(); index < piece.end(); ++index) {
                if (isFinal) {
                    elements<int>(sums)[index] = sum;
                }
                sum += elements<int>(values)[index];
            }
            return sum;
        };
        arena_.execute(
            [&] { tbb::parallel_scan(Indices(0, values.size(), primitiveGrain), 0, scanPiece, std::plus()); });
    }

    template <class T, class Combine>
    T fold(const RawBuffer& values, T identity, const Combine& combine) {
        const auto foldPiece = [&](const Indices& piece, T start) {
            return std::accumulate(elements<T>(values) + piece.begin(), elements<T>(values) + piece.end(), start,
                                   combine);
        };
        return arena_.execute([&] {
            return tbb::parallel_deterministic_reduce(Indices(0, values.size(), primitiveGrain / 8), identity,
                                                      foldPiece, combine);
        });
    }

    void runReduce(Reduction reduction, const RawBuffer& values, RawBuffer& result) override {
        visitScalar(values.type().scalar, [&]<class T>(T zero) {
            *elements<T>(result) = reduction == Reduction::Sum ? fold(values, zero, std::plus<T>())
                                                               : fold(values, std::numeric_limits<T>::lowest(),
                                                                      [](T a, T b) { return std::max(a, b); });
        });
    }

    tbb::global_control limit_;
    tbb::task_arena arena_;
    CpuContext context_;
    Buffer<int> spareKeys_;
    Buffer<int> spareOrder_;
    Buffer<int> digitCounts_;
};

} // namespace

std::vector<std::string> describeCpuDevices() {
    return {fmt::format("{}, {} threads, {:.1f} GB free; single and double precision", processorName(),
                        tbb::info::default_concurrency(), static_cast<double>(freeHostBytes()) / 1e9)};
}

std::unique_ptr<Device> openCpuDevice(const DeviceOptions& options) {
    if (options.device.value_or(0) != 0) {
        throw InputError(fmt::format("there is no device {}: the cpu back end has only device 0", *options.device));
    }
    // oneTBB counts the cores that this process is bound to, which may be all of the machine.
    const int share = static_cast<int>(std::thread::hardware_concurrency()) / options.sharers;
    const int threads = std::clamp(share, 1, tbb::info::default_concurrency());
    return std::make_unique<CpuDevice>(options, options.threads.value_or(threads));
}

} // namespace spindrift
