#include "sim/parallel/slabs.hpp"

#include "spindrift/errors.hpp"

#include <fmt/format.h>

#include <numeric>

namespace spindrift {
namespace {

/// Of two that are as long, the earlier, which is never the upright one.
int slabAxisOf(glm::dvec3 size) {
    return 2 - longestAxis({size.z, size.y, size.x});
}

} // namespace

Route::Route(Ranks ranks, const std::vector<std::vector<int>>& itemsFor) : ranks_(std::move(ranks)) {
    for (const std::vector<int>& items : itemsFor) {
        items_.append_range(items);
        counts_.push_back(static_cast<int>(items.size()));
    }
}

std::vector<std::byte> Route::carry(std::span<const std::byte> items, std::size_t itemBytes) const {
    std::vector<std::byte> sent;
    sent.reserve(items_.size() * itemBytes);
    for (const int item : items_) {
        sent.append_range(items.subspan(item * itemBytes, itemBytes));
    }
    return ranks_.deal(std::move(sent), itemBytes, counts_);
}

Slabs::Slabs(const Scene& scene, Ranks ranks, double leastWidth)
    : borders(static_cast<std::size_t>(ranks.count() - 1)), ranks_(std::move(ranks)),
      axis_(slabAxisOf(scene.domain.bounds.size())), wraps_(scene.domain.period()[axis_] > 0),
      length_(scene.domain.bounds.size()[axis_]), spacing_(scene.domain.spacing), leastWidth_(leastWidth) {
    if (const int most = std::max(static_cast<int>(length_ / leastWidth), 1); ranks_.count() > most) {
        throw InputError(fmt::format("{}: each rank needs {:.3g} m of the domain's {:g} m along {}; use at most {}, or "
                                     "a finer spacing",
                                     scene.name, leastWidth, length_, "xyz"[axis_], most));
    }
}

glm::dvec2 Slabs::spanOf(int rank) const {
    return {rank == 0 ? -endless : static_cast<double>(borders[rank - 1]),
            rank == std::ssize(borders) ? endless : static_cast<double>(borders[rank])};
}

glm::dvec2 Slabs::surroundingsOf(int rank, double reach) const {
    const double end = wraps_ ? length_ / 2 : endless;
    return clamp(spanOf(rank), -end, end) + glm::dvec2(-reach, reach);
}

int Slabs::ownerOf(double place) const {
    const auto after =
        std::ranges::upper_bound(borders, place, {}, [](float border) { return static_cast<double>(border); });
    return static_cast<int>(after - borders.begin());
}

void Slabs::keepWide() {
    double least = -length_ / 2;
    for (int left = ranks_.count() - 1; float& border : borders) {
        least =
            std::min(std::max(least + leastWidth_, static_cast<double>(border)), length_ / 2 - left-- * leastWidth_);
        border = static_cast<float>(least);
    }
}

void Slabs::cut(const std::vector<double>& places) {
    const double bins = std::ceil(length_ / spacing_);
    // A trace of a particle in each bin shares out an empty domain evenly.
    std::vector<double> counts(static_cast<std::size_t>(bins), 1 / (bins * ranks_.count()));
    for (const double place : places) {
        if (!std::isnan(place)) {
            ++counts[static_cast<std::size_t>(std::clamp((place / length_ + 0.5) * bins, 0.0, bins - 1))];
        }
    }
    ranks_.add(counts);
    std::partial_sum(counts.begin(), counts.end(), counts.begin());
    for (int rank = 1; rank < ranks_.count(); ++rank) {
        const auto bin = std::ranges::lower_bound(counts, counts.back() * rank / ranks_.count()) - counts.begin();
        borders[rank - 1] = static_cast<float>((static_cast<double>(bin + 1) / bins - 0.5) * length_);
    }
    keepWide();
}

void Slabs::balance(const std::vector<double>& counts) {
    // A spacing holds about a tenth of the thinnest slab, whose border then settles without overshooting.
    constexpr double gain = 5;
    const double share = std::ranges::fold_left(counts, 0.0, std::plus()) / ranks_.count();
    double excess = 0;
    for (int rank = 0; rank < std::ssize(borders); ++rank) {
        excess += counts[rank] - share;
        borders[rank] -= static_cast<float>(spacing_ * std::clamp(gain * excess / std::max(share, 1.0), -0.5, 0.5));
    }
    keepWide();
}

Route Slabs::route(const std::vector<double>& places, double reach) const {
    std::vector<std::vector<int>> itemsFor(static_cast<std::size_t>(ranks_.count()));
    for (int item = 0; item < std::ssize(places); ++item) {
        for (const double shift : {0.0, -period(), period()}) {
            const double place = places[item] + shift;
            if (std::isnan(place) || (shift != 0 && std::abs(place) > length_ / 2 + reach)) {
                continue;
            }
            for (int rank = ownerOf(place - reach), last = ownerOf(place + reach); rank <= last; ++rank) {
                if (itemsFor[rank].empty() || itemsFor[rank].back() != item) {
                    itemsFor[rank].push_back(item);
                }
            }
        }
    }
    return {ranks_, itemsFor};
}

} // namespace spindrift
