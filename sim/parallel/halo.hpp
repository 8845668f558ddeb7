#pragma once

#include "sim/device/device.hpp"
#include "sim/parallel/ranks.hpp"

namespace spindrift {

struct BufferPart {
    RawBuffer* buffer = nullptr;
    Range range;

    [[nodiscard]] std::size_t bytes() const { return buffer->bytesIn(range.count); }
};

/// Trades parts of buffers with the neighbouring ranks, while the device goes on with other work.
class Halo {
public:
    using Parts = std::vector<BufferPart>;

    Halo(Device& device, Ranks ranks, bool wraps)
        : ferry_(device.openFerry()), ranks_(std::move(ranks)), wraps_(wraps) {}

    /// What follows waits for the device's work so far, and for none that it is given later.
    void follow() { ferry_->follow(); }
    /// The elements at one stride from the start, at two, and so on.
    std::vector<int> peek(const Buffer<int>& buffer, int stride, int count);
    /// Tells each neighbour a number, and gives theirs; zero where there is none.
    [[nodiscard]] Sides<int> tell(Sides<int> numbers) const;
    /// A neighbour must expect as many bytes as it is sent. They have arrived when this returns.
    void trade(const Sides<Parts>& sent, const Sides<Parts>& received);

private:
    std::unique_ptr<Ferry> ferry_;
    Ranks ranks_;
    bool wraps_;
};

} // namespace spindrift
