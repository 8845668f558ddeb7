// The pressure that lets a fill start at rest. Each stack of parcels takes its own free surface as its level, so that
// a deep reservoir can stand beside a shallow bed; a stack under a wall takes the level of the liquid beside it.
#include "sim/geometry/parcels.hpp"

#include <algorithm>
#include <deque>
#include <set>
#include <utility>

namespace spindrift {
namespace {

/// Parcels [begin, end) that stand on one another.
struct Stack {
    std::size_t begin = 0;
    std::size_t end = 0;
    double level = 0; ///< the potential at which its pressure is zero
    bool settled = false;
    bool carried = false;
};

/// What every rank knows of every stack. Its key is that of its first parcel.
struct Level {
    std::int64_t key = 0;
    double level = 0;
    bool settled = false;
};

/// From a stack to one beside it that is under a wall.
struct Link {
    std::int64_t from = 0;
    std::int64_t to = 0;
};

class Stacks {
public:
    Stacks(const Scene& scene, const Parcels& parcels) : scene_(scene), parcels_(parcels) {
        up_[parcels.upAxis()] = scene.restingGravity()[parcels.upAxis()] > 0 ? -1 : 1;
        const std::vector<Parcel>& all = parcels.all();
        for (std::size_t begin = 0, end = 1; end <= all.size(); ++end) {
            if (end == all.size() || all[end].cell != all[end - 1].cell + abs(up_) ||
                parcels.isWalledOff(all[end], all[end - 1].center)) {
                stacks_.push_back(describe(std::exchange(begin, end), end));
            }
        }
        for (const Stack& stack : stacks_) {
            if (parcels.isOwn(all[stack.begin])) {
                levels_.push_back({keyOf(stack), stack.level, stack.settled});
                link(stack);
            }
        }
        levels_ = parcels.ranks().join(std::move(levels_));
        links_ = parcels.ranks().join(std::move(links_));
        std::ranges::stable_sort(links_, {}, &Link::from);
        spreadLevels();
    }

    [[nodiscard]] std::vector<double> pressures() const {
        std::vector<double> result;
        for (const Stack& stack : stacks_) {
            if (!parcels_.isOwn(parcels_.all()[stack.begin])) {
                continue;
            }
            const double level = levels_[find(keyOf(stack))].level;
            for (std::size_t parcel = stack.begin; parcel < stack.end; ++parcel) {
                result.push_back(stack.carried ? std::max(level - potential(parcels_.all()[parcel].center), 0.0) : 0);
            }
        }
        return result;
    }

private:
    [[nodiscard]] double potential(glm::dvec3 point) const { return -dot(scene_.restingGravity(), point); }

    /// Whether there is air, and not a wall, next to a parcel at the end of a stack.
    [[nodiscard]] bool meetsAir(const Parcel& parcel, glm::ivec3 direction) const {
        const int axis = parcels_.upAxis();
        if (!parcels_.lattice().contains(parcel.cell + direction)) {
            return scene_.domain.face(axis, direction[axis] > 0) == Surface::Open;
        }
        const glm::dvec3 next = parcels_.lattice().boundsOf(parcel.cell + direction).center();
        const auto holdsNext = [&](const Fill& fill) { return holds(fill.shape, next); };
        return !parcel.nearSolid ||
               (!parcels_.isWalledOff(parcel, next) && std::ranges::none_of(scene_.fills, holdsNext));
    }

    [[nodiscard]] Stack describe(std::size_t begin, std::size_t end) const {
        const int axis = parcels_.upAxis();
        const Parcel& top = parcels_.all()[up_[axis] > 0 ? end - 1 : begin];
        const Parcel& bottom = parcels_.all()[up_[axis] > 0 ? begin : end - 1];
        const Bounds cell = parcels_.lattice().boundsOf(top.cell);
        glm::dvec3 surface = top.center;
        surface[axis] = 2 * top.center[axis] - (up_[axis] > 0 ? cell.low : cell.high)[axis];
        return {begin, end, potential(surface), meetsAir(top, up_), !meetsAir(bottom, -up_)};
    }

    [[nodiscard]] std::int64_t keyOf(const Stack& stack) const {
        return parcels_.keyOf(parcels_.all()[stack.begin].cell);
    }

    [[nodiscard]] std::size_t find(std::int64_t key) const {
        return static_cast<std::size_t>(std::ranges::lower_bound(levels_, key, {}, &Level::key) - levels_.begin());
    }

    void link(const Stack& stack) {
        std::set<std::int64_t> sources;
        for (std::size_t index = stack.begin; !stack.settled && index < stack.end; ++index) {
            const Parcel& parcel = parcels_.all()[index];
            for (int side = 0; side < 4; ++side) {
                glm::ivec3 cell = parcel.cell;
                cell[(parcels_.upAxis() + 1 + side / 2) % 3] += side % 2 == 0 ? -1 : 1;
                const std::optional<std::size_t> beside = parcels_.find(cell);
                if (beside && !parcels_.isWalledOff(parcel, parcels_.all()[*beside].center)) {
                    sources.insert(keyOf(*std::ranges::upper_bound(stacks_, *beside, {}, &Stack::end)));
                }
            }
        }
        for (const std::int64_t source : sources) {
            links_.push_back({source, keyOf(stack)});
        }
    }

    /// From the free surfaces first; liquid that has none has zero pressure at its highest point.
    void spreadLevels() {
        std::deque<std::size_t> sources;
        std::vector<std::size_t> capped;
        for (std::size_t stack = 0; stack < levels_.size(); ++stack) {
            if (levels_[stack].settled) {
                sources.push_back(stack);
            } else {
                capped.push_back(stack);
            }
        }
        spreadFrom(std::move(sources));
        std::ranges::stable_sort(capped, std::greater(), [&](std::size_t stack) { return levels_[stack].level; });
        for (const std::size_t stack : capped) {
            if (!std::exchange(levels_[stack].settled, true)) {
                spreadFrom({stack});
            }
        }
    }

    void spreadFrom(std::deque<std::size_t> sources) {
        for (; !sources.empty(); sources.pop_front()) {
            const Level& source = levels_[sources.front()];
            for (const Link& link : std::ranges::equal_range(links_, source.key, {}, &Link::from)) {
                if (const std::size_t neighbor = find(link.to); !std::exchange(levels_[neighbor].settled, true)) {
                    levels_[neighbor].level = source.level;
                    sources.push_back(neighbor);
                }
            }
        }
    }

    const Scene& scene_;
    const Parcels& parcels_;
    glm::ivec3 up_{0};
    std::vector<Stack> stacks_;
    std::vector<Level> levels_;
    std::vector<Link> links_;
};

} // namespace

std::vector<double> restingPressures(const Scene& scene, const Parcels& parcels) {
    return Stacks(scene, parcels).pressures();
}

} // namespace spindrift
