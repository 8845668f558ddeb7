#include "sim/device/device.hpp"

#include "sim/stopwatch.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace spindrift {

RawBuffer Device::allocate(ElementType type, int size) {
    if (size > mostElements()) {
        throw std::length_error(
            fmt::format("{} takes buffers of up to {} elements, not {}", info_.name, mostElements(), size));
    }
    RawBuffer::Memory memory = allocateZeros(type, std::max(size, 1));
    const std::size_t bytes = type.bytes() * static_cast<std::size_t>(size);
    liveBytes_ += bytes;
    peakBytes_ = std::max(peakBytes_, liveBytes_);
    ++allocationCount_;
    const auto release = [this, bytes, free = memory.get_deleter()](void* handle) {
        liveBytes_ -= bytes;
        free(handle);
    };
    return {RawBuffer::Memory(memory.release(), release), type, size};
}

std::vector<Range> Device::split(Range range, double workPerElement, int mostElements) const {
    constexpr int grain = 1024; // Tuned schedules group elements, and no piece may cut a group.
    const double fitting = std::min<double>(mostWorkAtOnce() / workPerElement, mostElements);
    const int length = std::max(static_cast<int>(fitting) / grain, 1) * grain;
    std::vector<Range> pieces;
    for (int left = range.count; left > 0; left -= length) {
        pieces.push_back({range.first + (range.count - left), std::min(left, length)});
    }
    return pieces;
}

void Device::sort(const Buffer<int>& keys, int bits, Buffer<int>& sortedKeys, Buffer<int>& order) {
    reserveScratch(keys.size());
    if (keys.size() > 0) {
        timed("sort", [&] { runSort(keys, std::max(bits, 1), sortedKeys, order); });
    }
}

void Device::scan(const Buffer<int>& values, Buffer<int>& sums) {
    reserveScratch(values.size());
    if (values.size() > 0) {
        timed("scan", [&] { runScan(values, sums); });
    }
}

void Device::reserveScratch(int size) {
    if (size > scratchSize_) {
        growScratch(size);
        scratchSize_ = size;
    }
}

Device::Replay Device::record(std::function<void()> work) {
    Replay compiled = compile(work);
    return [this, compiled = std::move(compiled), work = std::move(work)](int times) {
        if (compiled && !profile_) {
            compiled(times);
            return;
        }
        for (int time = 0; time < times; ++time) {
            work();
        }
    };
}

Device::Replay Device::compile(const std::function<void()>& /*work*/) {
    return nullptr;
}

std::shared_ptr<std::byte> Device::allocateOnHost(std::size_t bytes) const {
    return {static_cast<std::byte*>(operator new(bytes)), [](std::byte* memory) { operator delete(memory); }};
}

std::unique_ptr<Ferry> Device::openFerry() {
    throw std::logic_error(fmt::format("the {} back end cannot move parts of buffers", info_.backend));
}

std::unique_ptr<SharedStorage> Device::shareBuffer(unsigned /*glBuffer*/, ElementType /*type*/, int /*size*/) {
    return nullptr;
}

std::unique_ptr<SharedStorage> Device::shareTexture(unsigned /*glTexture*/) {
    return nullptr;
}

std::map<std::string, double> Device::profile(const std::function<void()>& work) {
    finish();
    profile_.emplace();
    work();
    return std::exchange(profile_, std::nullopt).value();
}

void Device::timed(const char* name, const std::function<void()>& work) {
    if (!profile_) {
        work();
        return;
    }
    const Stopwatch stopwatch;
    work();
    finish();
    profile_.value()[name] += stopwatch.seconds();
}

} // namespace spindrift
