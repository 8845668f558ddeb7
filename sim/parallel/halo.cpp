#include "sim/parallel/halo.hpp"

#include <algorithm>
#include <utility>

namespace spindrift {
namespace {

std::size_t bytesOf(const Halo::Parts& parts) {
    return std::ranges::fold_left(parts, std::size_t{0},
                                  [](std::size_t sum, const BufferPart& part) { return sum + part.bytes(); });
}

} // namespace

std::vector<int> Halo::peek(const Buffer<int>& buffer, int stride, int count) {
    const std::span<std::byte> deck = ferry_->deck(buffer.bytesIn(count));
    for (int index = 0; index < count; ++index) {
        ferry_->read(buffer, {(index + 1) * stride, 1}, deck.subspan(buffer.bytesIn(index)).data());
    }
    ferry_->wait();
    return valuesIn<int>(deck);
}

Sides<int> Halo::tell(Sides<int> numbers) const {
    Sides<int> told{};
    const std::span<const std::byte> sent = std::as_bytes(std::span(numbers));
    const std::span<std::byte> received = std::as_writable_bytes(std::span(told));
    ranks_.trade(wraps_, {sent.first(sizeof(int)), sent.last(sizeof(int))},
                 {received.first(sizeof(int)), received.last(sizeof(int))});
    return told;
}

void Halo::trade(const Sides<Parts>& sent, const Sides<Parts>& received) {
    std::span<std::byte> room =
        ferry_->deck(bytesOf(sent[0]) + bytesOf(sent[1]) + bytesOf(received[0]) + bytesOf(received[1]));
    const auto take = [&](std::size_t bytes) { return std::exchange(room, room.subspan(bytes)).first(bytes); };
    Sides<std::span<const std::byte>> leaving;
    for (int side = 0; side < 2; ++side) {
        leaving.at(side) = room.first(bytesOf(sent.at(side)));
        for (const BufferPart& part : sent.at(side)) {
            ferry_->read(*part.buffer, part.range, take(part.bytes()).data());
        }
    }
    ferry_->wait();
    ranks_.trade(wraps_, leaving, {room.first(bytesOf(received[0])), room.last(bytesOf(received[1]))});
    for (const Parts& parts : received) {
        for (const BufferPart& part : parts) {
            ferry_->write(*part.buffer, part.range, take(part.bytes()).data());
        }
    }
    ferry_->wait();
}

} // namespace spindrift
