#pragma once

#include "sim/device/device.hpp"

#include <atomic>
#include <list>

namespace spindrift {

/// A buffer's values on the host. They last as long as any copy of this, on any thread.
template <class T>
struct Downloaded : std::span<const T> {
    std::shared_ptr<std::byte> memory{};
};

/// Downloads into host memory that is used again. Touching fresh pages takes several times as long as the copy.
/// It must outlive what it gives.
class Downloads {
public:
    explicit Downloads(Device& device) : device_(device) {}

    template <class T>
    Downloaded<T> of(const Buffer<T>& buffer) {
        std::shared_ptr<std::byte> memory = lend(buffer.bytes());
        device_.read(buffer, memory.get());
        const std::span values(reinterpret_cast<const T*>(memory.get()), static_cast<std::size_t>(buffer.size()));
        return {values, std::move(memory)};
    }

private:
    struct Block {
        std::shared_ptr<std::byte> memory;
        std::size_t bytes = 0;
        std::atomic<bool> isLent = false;
    };

    std::shared_ptr<std::byte> lend(std::size_t bytes);

    Device& device_;
    std::list<Block> blocks_;
};

} // namespace spindrift
