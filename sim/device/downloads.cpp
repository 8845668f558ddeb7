#include "sim/device/downloads.hpp"

#include <algorithm>

namespace spindrift {

std::shared_ptr<std::byte> Downloads::lend(std::size_t bytes) {
    constexpr std::size_t mostKept = 1 << 30; // Pinned memory is lost to the whole machine.
    if (bytes > mostKept) {
        return device_.Device::allocateOnHost(bytes);
    }
    auto block = std::ranges::find_if(blocks_, [&](const Block& each) { return !each.isLent && each.bytes == bytes; });
    if (block == blocks_.end()) {
        // Sizes change only when a solver's storage grows, and then the old ones are of no more use.
        std::erase_if(blocks_, [&](const Block& each) { return !each.isLent && each.bytes < bytes; });
        block = blocks_.emplace(blocks_.end(), device_.allocateOnHost(std::max<std::size_t>(bytes, 1)), bytes);
    }
    block->isLent = true;
    return {block->memory.get(), [block](std::byte*) { block->isLent = false; }};
}

} // namespace spindrift
