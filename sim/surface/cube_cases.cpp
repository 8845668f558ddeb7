#include "sim/surface/cube_cases.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <map>

namespace spindrift {
namespace {

int edgeBetween(unsigned corner, unsigned other) {
    return static_cast<int>(3 * (corner & other)) + std::countr_zero(corner ^ other);
}

/// A bit for each of the two faces that an edge lies in.
unsigned facesOf(int edge) {
    unsigned faces = 0;
    for (int axis = 0; axis < 3; ++axis) {
        faces |= axis == edge % 3 ? 0 : 1U << (2 * axis + ((edge / 3 >> axis) & 1));
    }
    return faces;
}

/// From each cut edge to the next around the surface's border. On each face the border cuts off every run of corners
/// that are inside. That depends on the face alone, so two cubes agree on it and leave no hole.
std::map<int, int> borderOf(unsigned inside) {
    std::map<int, int> next;
    for (unsigned face = 0; face < 6; ++face) {
        const unsigned axis = face / 2;
        const unsigned base = (face % 2) << axis;
        const unsigned first = 1U << ((axis + 2 - face % 2) % 3);
        const unsigned second = 1U << ((axis + 1 + face % 2) % 3);
        const std::array<unsigned, 4> corners{base, base + first, base + first + second,
                                              base + second}; // anticlockwise
        const auto corner = [&](unsigned turn) { return corners.at(turn % 4); };
        const auto isInside = [&](unsigned turn) { return ((inside >> corner(turn)) & 1U) != 0; };
        for (unsigned turn = 0; turn < 4; ++turn) {
            if (!isInside(turn) && isInside(turn + 1)) {
                unsigned last = turn + 1;
                while (isInside(last + 1)) {
                    ++last;
                }
                next[edgeBetween(corner(turn), corner(turn + 1))] = edgeBetween(corner(last), corner(last + 1));
            }
        }
    }
    return next;
}

/// As a fan, from a corner whose diagonals lie in no face, where the next cube could have the same one.
void addPolygon(std::vector<int> polygon, std::vector<int>& table) {
    const auto sharesFace = [&](int edge) { return (facesOf(edge) & facesOf(polygon[0])) != 0; };
    for (std::size_t turn = 0; turn < polygon.size() && std::any_of(polygon.begin() + 2, polygon.end() - 1, sharesFace);
         ++turn) {
        std::ranges::rotate(polygon, polygon.begin() + 1);
    }
    for (std::size_t corner = 2; corner < polygon.size(); ++corner) {
        table.insert(table.end(), {polygon[0], polygon[corner - 1], polygon[corner]});
    }
}

} // namespace

std::vector<int> cubeCases() {
    constexpr unsigned caseCount = 256;
    std::vector<int> table(caseCount + 1, caseCount + 1);
    for (unsigned inside = 0; inside < caseCount; ++inside) {
        for (std::map<int, int> next = borderOf(inside); !next.empty();) {
            std::vector<int> polygon;
            for (int edge = next.begin()->first; next.contains(edge); edge = next.extract(edge).mapped()) {
                polygon.push_back(edge);
            }
            addPolygon(polygon, table);
        }
        table[inside + 1] = static_cast<int>(table.size());
    }
    return table;
}

} // namespace spindrift
