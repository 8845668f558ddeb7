#include "tests/reference/flip_reference.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <ranges>

namespace spindrift::reference {
namespace {

using Cell = std::array<int, 3>;
using Field = std::map<Cell, double>;

double at(const Field& field, const Cell& cell) {
    return field.contains(cell) ? field.at(cell) : 0;
}

Cell shifted(Cell cell, int axis, int by) {
    cell.at(axis) += by;
    return cell;
}

struct Corner {
    Cell cell;
    glm::dvec3 offset; ///< from the point, in cells
    double weight;
    glm::dvec3 slope; ///< of the weight, as the point moves by a cell
};

/// The cells whose lower faces across an axis are the eight around a point.
std::vector<Corner> cornersAround(glm::dvec3 point, int axis) {
    glm::dvec3 stagger(0.5);
    stagger[axis] = 0;
    std::vector<Corner> corners;
    const std::array sides{0, 1};
    for (const auto [x, y, z] : std::views::cartesian_product(sides, sides, sides)) {
        const glm::ivec3 cell = glm::ivec3(floor(point - stagger)) + glm::ivec3(x, y, z);
        const glm::dvec3 offset = glm::dvec3(cell) + stagger - point;
        const glm::dvec3 tent = 1.0 - abs(offset);
        corners.push_back(
            {{cell.x, cell.y, cell.z},
             offset,
             tent.x * tent.y * tent.z,
             {(2 * x - 1) * tent.y * tent.z, (2 * y - 1) * tent.x * tent.z, (2 * z - 1) * tent.x * tent.y}});
    }
    return corners;
}

/// The integral of a tent up to a depth, and its inverse.
double shareAt(double depth) {
    return depth < 0 ? std::pow(std::max(1 + depth, 0.0), 2) / 2 : 1 - std::pow(std::max(1 - depth, 0.0), 2) / 2;
}

double depthAt(double share) {
    return share < 0.5 ? std::sqrt(2 * share) - 1 : 1 - std::sqrt(2 * std::max(1 - share, 0.0));
}

class Grid {
public:
    Grid(const std::vector<Drop>& drops, const FlipRules& rules) : rules_(rules) {
        findShares(drops);
        std::array<Field, 3> volumes;
        for (const Drop& drop : drops) {
            for (int axis = 0; axis < 3; ++axis) {
                for (const Corner& corner : cornersAround(drop.position / rules.cell, axis)) {
                    const double volume = corner.weight * drop.volume;
                    volumes.at(axis)[corner.cell] += volume;
                    before_.at(axis)[corner.cell] +=
                        volume * (drop.velocity[axis] + dot(drop.gradient[axis], corner.offset) * rules.cell);
                }
            }
        }
        for (int axis = 0; axis < 3; ++axis) {
            std::erase_if(before_.at(axis), [&](const auto& face) {
                return !isLiquid(face.first) && !isLiquid(shifted(face.first, axis, -1));
            });
            for (auto& [face, speed] : before_.at(axis)) {
                speed /= volumes.at(axis)[face];
            }
        }
    }

    void accelerate(double seconds) {
        for (int axis = 0; axis < 3; ++axis) {
            for (const auto& [face, speed] : before_.at(axis)) {
                double differences = 0;
                for (int side = 0; side < 6; ++side) {
                    const Cell next = shifted(face, side / 2, side % 2 * 2 - 1);
                    differences += before_.at(axis).contains(next) ? before_.at(axis).at(next) - speed : 0;
                }
                after_.at(axis)[face] = speed + seconds * (rules_.gravity[axis] + rules_.viscosity * differences /
                                                                                      (rules_.cell * rules_.cell));
            }
        }
    }

    /// By relaxing one cell at a time, straight on the velocities.
    void project(double reliefRate) {
        for (int sweep = 0; sweep < 400; ++sweep) {
            for (const auto& [cell, share] : shares_) {
                if (isLiquid(cell)) {
                    relax(cell, share, reliefRate);
                }
            }
        }
    }

    void moveOn(Drop& drop, double seconds) const {
        for (int axis = 0; axis < 3; ++axis) {
            std::vector<Corner> corners = cornersAround(drop.position / rules_.cell, axis);
            std::erase_if(corners, [&](const Corner& corner) { return !after_.at(axis).contains(corner.cell); });
            glm::dvec3 sums(0, 0, 1e-300);
            for (const Corner& corner : corners) {
                sums +=
                    corner.weight * glm::dvec3(after_.at(axis).at(corner.cell), before_.at(axis).at(corner.cell), 1);
            }
            const double grip = std::min(5 * sums.z, 1.0);
            const double own = drop.velocity[axis];
            drop.velocity[axis] = std::lerp(own + seconds * rules_.gravity[axis],
                                            sums.x / sums.z + rules_.memory * (own - sums.y / sums.z), grip);
            drop.gradient[axis] = glm::dvec3(0);
            for (const Corner& corner : corners) {
                drop.gradient[axis] +=
                    grip * corner.slope * (after_.at(axis).at(corner.cell) - sums.x / sums.z) / rules_.cell;
            }
        }
        drop.gradient -= glm::dmat3((drop.gradient[0].x + drop.gradient[1].y + drop.gradient[2].z) / 3);
    }

private:
    /// A tent one and a half times as wide sets a floor.
    void findShares(const std::vector<Drop>& drops) {
        Field wide;
        const std::array sides{-1, 0, 1};
        for (const Drop& drop : drops) {
            for (const auto [x, y, z] : std::views::cartesian_product(sides, sides, sides)) {
                const glm::ivec3 cell = glm::ivec3(floor(drop.position / rules_.cell)) + glm::ivec3(x, y, z);
                const auto weigh = [&](double width) {
                    const glm::dvec3 tent =
                        max(1.0 - abs(glm::dvec3(cell) + 0.5 - drop.position / rules_.cell) / width, 0.0);
                    return tent.x * tent.y * tent.z * drop.volume / std::pow(width * rules_.cell, 3);
                };
                shares_[{cell.x, cell.y, cell.z}] += weigh(1);
                wide[{cell.x, cell.y, cell.z}] += weigh(1.5);
            }
        }
        for (auto& [cell, share] : shares_) {
            share = std::max(share, std::min(shareAt(1.5 * depthAt(wide[cell]) - 0.25), 0.7));
        }
    }

    [[nodiscard]] bool isLiquid(const Cell& cell) const { return at(shares_, cell) > 0.5; }

    void relax(const Cell& cell, double share, double reliefRate) {
        std::array<double, 6> ease{};
        double outflow = 0;
        double least = 1;
        for (int side = 0; side < 6; ++side) {
            const int outward = side % 2 * 2 - 1;
            const double beyond = at(shares_, shifted(cell, side / 2, outward));
            ease.at(side) = beyond > 0.5 ? 1 : std::min(1 - depthAt(beyond) / depthAt(share), 100.0);
            outflow += outward * after_.at(side / 2).at(shifted(cell, side / 2, side % 2));
            least = std::min(least, beyond);
        }
        const double descent = 0.577; // NOLINT(modernize-use-std-numbers): one over the root of 3
        const double excess = share - std::clamp(share, shareAt(depthAt(least) + descent), 1.0);
        const double push =
            (reliefRate * excess * rules_.cell - outflow) / std::ranges::fold_left(ease, 0.0, std::plus());
        for (int side = 0; side < 6; ++side) {
            after_.at(side / 2).at(shifted(cell, side / 2, side % 2)) += (side % 2 * 2 - 1) * push * ease.at(side);
        }
    }

    FlipRules rules_;
    Field shares_;
    std::array<Field, 3> before_, after_; ///< on the wet faces
};

} // namespace

void kickDrops(std::vector<Drop>& drops, const FlipRules& rules, double seconds, double reliefRate) {
    Grid grid(drops, rules);
    grid.accelerate(seconds);
    grid.project(reliefRate);
    for (Drop& drop : drops) {
        grid.moveOn(drop, seconds);
    }
}

} // namespace spindrift::reference
