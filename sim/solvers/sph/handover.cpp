#include "sim/solvers/sph/handover.hpp"

#include <ranges>

namespace spindrift {
namespace {

/// The rank's even share of the pieces, which may begin and end within one.
std::vector<std::byte> shareOf(const StoredState& stored, const Ranks& ranks, const std::string& name,
                               std::size_t itemBytes) {
    // In these units a piece is as long as there are ranks.
    const std::int64_t length = ranks.count();
    const std::int64_t start = std::int64_t{ranks.index()} * stored.pieceCount();
    std::vector<std::byte> share;
    for (int piece = nearestPiece(stored, ranks); piece * length < start + stored.pieceCount(); ++piece) {
        const std::size_t slots = stored.bytesOf(piece, "ids") / sizeof(int);
        requireFit(name, stored.bytesOf(piece, name), slots * itemBytes);
        const auto byteAt = [&](std::int64_t place) {
            return slots * std::clamp<std::int64_t>(place - piece * length, 0, length) / length * itemBytes;
        };
        const std::size_t size = byteAt(start + stored.pieceCount()) - byteAt(start);
        share.resize(share.size() + size);
        stored.read(piece, name, byteAt(start), std::span(share).last(size));
    }
    return share;
}

} // namespace

int nearestPiece(const StoredState& stored, const Ranks& ranks) {
    return static_cast<int>(std::int64_t{ranks.index()} * stored.pieceCount() / ranks.count());
}

template <class real>
Snapshot takeOverParticles(const StoredState& stored, SphContext<real>& context) {
    using vec4 = glm::vec<4, real>;
    const Ranks& ranks = context.ranks();
    const auto ownShare = [&](const std::string& name) {
        return valuesIn<vec4>(shareOf(stored, ranks, name, sizeof(vec4)));
    };
    std::vector<double> places;
    for (const auto [start, end] : std::views::zip(ownShare("sorted_places"), ownShare("places"))) {
        places.push_back(end.w > 0 ? static_cast<double>(start[context.slabs.axis()]) : std::nan(""));
    }
    context.slabs.cut(places);
    const Route route = context.slabs.route(places, context.constants.reach);

    const std::vector<int> keys = route.carry(valuesIn<int>(shareOf(stored, ranks, "sorted_keys", sizeof(int))));
    std::vector<int> order(std::from_range, std::views::iota(0, static_cast<int>(keys.size())));
    std::ranges::stable_sort(order, {}, [&](int slot) { return keys[slot]; });
    const Route sorting({}, {order});

    Snapshot particles;
    constexpr int perSlot = -1;
    context.buffers.forEach(perSlot, 0, [&](const char* name, const RawBuffer& buffer, int size, bool isState) {
        if (const std::size_t each = buffer.type().bytes(); isState && size == perSlot) {
            particles[name] = sorting.carry(route.carry(shareOf(stored, ranks, name, each), each), each);
        }
    });
    particles["clock"] = stored.whole(nearestPiece(stored, ranks), "clock");
    return particles;
}

template Snapshot takeOverParticles(const StoredState&, SphContext<float>&);
template Snapshot takeOverParticles(const StoredState&, SphContext<double>&);

} // namespace spindrift
