#include "sim/solvers/sph/exchange.hpp"

#include "kernels/sph/slab_kernels.hpp"

#include <numeric>
#include <ranges>

namespace spindrift {
namespace {

namespace sph = kernels::sph;
using Layout = sph::Pack<float>;

/// Where the pieces begin, as shares of the particles. Only the last one's halo is waited for, so that is small.
/// A halo travels in about a third of the time that its piece takes.
constexpr std::array pieceStarts{0.0, 0.67, 0.91, 0.98};
constexpr int grain = 1024; ///< see Device::split

} // namespace

template <class real>
SphExchange<real>::SphExchange(SphContext<real>& context, SphStorage<real>& storage, const Nozzles& nozzles)
    : context_(context), buffers_(context.buffers), device_(context.device), storage_(storage),
      mostBirths_(static_cast<int>(nozzles.mostBirthsIn(1))), next_(context.slabs),
      storedBorders_(device_.allocate<float>(2 * static_cast<int>(next_.borders.size()))) {
    while (pieces_.size() < pieceStarts.size()) {
        pieces_.push_back({Halo(device_, context.ranks(), next_.wraps())});
    }
}

template <class real>
NamedBuffer SphExchange<real>::state() {
    std::vector<float> both = context_.slabs.borders;
    both.append_range(next_.borders);
    device_.write(storedBorders_, both.data());
    return {"borders", &storedBorders_};
}

template <class real>
void SphExchange<real>::begin(bool hasStoredBorders) {
    if (hasStoredBorders) {
        const std::vector<float> both = device_.download(storedBorders_);
        context_.slabs.borders.assign_range(both | std::views::take(both.size() / 2));
        next_.borders.assign_range(both | std::views::drop(both.size() / 2));
    } else {
        next_.borders = context_.slabs.borders;
    }
    exchange([](Range) {});
    counts_ = context_.ranks().gather(static_cast<double>(kept_));
}

template <class real>
int SphExchange<real>::receivedCount() const {
    return std::ranges::fold_left(
        pieces_, 0, [](int sum, const Piece& piece) { return sum + piece.received[0] + piece.received[1]; });
}

// Every rank makes all of the births. Those outside its slab are copies like any others.
template <class real>
int SphExchange<real>::prepare() {
    const double room = storage_.mostParticles() - std::ranges::fold_left(counts_, 0.0, std::plus());
    const int end = used_ + static_cast<int>(std::clamp<double>(room, 0, mostBirths_));
    storage_.makeRoomFor(end + receivedCount());
    context_.slabs.borders = next_.borders;
    next_.balance(counts_);
    return end;
}

// In the order of the givers' slots, however those were cut into pieces.
template <class real>
void SphExchange<real>::admit() {
    sph::Unpack<real> unpack;
    context_.grid.bindGrid(unpack);
    unpack.period = context_.scene.domain.period();
    unpack.places = buffers_.places;
    unpack.motions = buffers_.motions;
    unpack.rates = buffers_.rates;
    unpack.carries = buffers_.carries;
    unpack.ids = buffers_.ids;
    unpack.keys = buffers_.keys;
    int first = context_.slots - receivedCount();
    for (int side = 0; side < 2; ++side) {
        for (const Piece& piece : pieces_) {
            unpack.rows = piece.inbox;
            unpack.shift = side * piece.received[0] - first;
            device_.launch(unpack, Range{first, piece.received.at(side)});
            first += piece.received.at(side);
        }
    }
}

template <class real>
void SphExchange<real>::finish(const std::function<void(Range)>& advance) {
    exchange(advance);
    real topSpeed = 0;
    counts_.clear();
    for (const glm::dvec2 each : context_.ranks().gather(glm::dvec2(kept_, device_.download(buffers_.total)[0]))) {
        counts_.push_back(each.x);
        topSpeed = std::max(topSpeed, static_cast<real>(each.y));
    }
    device_.write(buffers_.total, &topSpeed);
}

template <class real>
void SphExchange<real>::exchange(const std::function<void(Range)>& advance) {
    cutPieces();
    for (Piece& piece : pieces_) {
        advance(piece.slots);
        mark(piece);
        pack(piece);
    }
    device_.reduce(Reduction::Max, buffers_.terms, buffers_.total);
    kept_ = 0;
    used_ = 0;
    for (Piece& piece : pieces_) {
        send(piece);
    }
}

template <class real>
void SphExchange<real>::cutPieces() {
    const int expected = std::min(kept_ + receivedCount(), context_.slots);
    int end = context_.slots;
    for (auto [piece, share] : std::views::zip(pieces_, pieceStarts) | std::views::reverse) {
        const int first = static_cast<int>(share * expected) / grain * grain;
        piece.slots = {first, std::exchange(end, first) - first};
        if (const int runs = piece.slots.count / Layout::slotsPerRun + 1; runs > piece.runCount) {
            piece.runCount = runs + runs / 8;
            piece.counts = device_.allocate<int>(Layout::markBits * piece.runCount + 1);
            piece.sums = device_.allocate<int>(piece.counts.size());
        }
    }
}

template <class real>
void SphExchange<real>::mark(Piece& piece) {
    const Sides<int> neighbors = context_.ranks().neighbors(next_.wraps());
    const auto wantedBy = [&](int rank) {
        return rank == noRank ? glm::dvec2(0) : next_.surroundingsOf(rank, context_.constants.reach);
    };
    sph::Disown<real> disown;
    context_.grid.bindGrid(disown);
    context_.bindSlab(disown);
    disown.period = context_.scene.domain.period();
    disown.lowSpan = wantedBy(neighbors[0]);
    // In a ring of two, each particle goes once.
    disown.highSpan = wantedBy(neighbors[1] == neighbors[0] ? noRank : neighbors[1]);
    disown.startPlaces = buffers_.sortedPlaces;
    disown.places = buffers_.places;
    disown.keys = buffers_.keys;
    disown.speeds = buffers_.terms;
    disown.marks = buffers_.order;
    device_.launch(disown, piece.slots);

    sph::CountMarks<real> count;
    count.slots = {piece.slots.first, piece.slots.first + piece.slots.count};
    count.runCount = piece.runCount;
    count.marks = buffers_.order;
    count.counts = piece.counts;
    device_.launch(count, Layout::markBits * piece.runCount);
    device_.scan(piece.counts, piece.sums);
}

template <class real>
void SphExchange<real>::pack(Piece& piece) {
    sph::Pack<real> pack;
    pack.fromSlot = piece.slots.first;
    pack.runCount = piece.runCount;
    pack.marks = buffers_.order;
    pack.firstSlots = piece.sums;
    pack.places = buffers_.places;
    pack.motions = buffers_.motions;
    pack.rates = buffers_.rates;
    pack.carries = buffers_.carries;
    pack.ids = buffers_.ids;
    pack.rows = piece.outbox;
    device_.launch(pack, piece.outbox.size());
    piece.halo.follow();
}

template <class real>
void SphExchange<real>::send(Piece& piece) {
    constexpr int rows = Layout::rowsPerParticle;
    std::vector<int> totals = piece.halo.peek(piece.sums, piece.runCount, Layout::markBits);
    std::adjacent_difference(totals.begin(), totals.end(), totals.begin());
    kept_ += totals[2];
    used_ += totals[3];
    const Sides<int> sent{totals[0], totals[1]};
    piece.received = piece.halo.tell(sent);
    const auto widen = [&](Buffer<vec4>& box, Sides<int> counts) {
        const int needed = rows * (counts[0] + counts[1]);
        const bool isShort = needed > box.size();
        if (isShort) {
            box = device_.allocate<vec4>(needed + needed / 2);
        }
        return isShort;
    };
    if (widen(piece.outbox, sent)) {
        pack(piece);
    }
    if (widen(piece.inbox, piece.received)) {
        piece.halo.follow(); // The device has yet to clear it.
    }
    const auto partsOf = [&](Buffer<vec4>& box, Sides<int> counts) {
        return Sides<Halo::Parts>{Halo::Parts{{&box, {0, rows * counts[0]}}},
                                  Halo::Parts{{&box, {rows * counts[0], rows * counts[1]}}}};
    };
    piece.halo.trade(partsOf(piece.outbox, sent), partsOf(piece.inbox, piece.received));
}

template class SphExchange<float>;
template class SphExchange<double>;

} // namespace spindrift
