#include "sim/geometry/mesh_shells.hpp"

#include "sim/geometry/mesh_polygon.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace spindrift {
namespace {

/// The vertices of an edge or a face in ascending order, and the face or its side (3 face + corner).
struct Use {
    int low = 0;
    int middle = 0;
    int high = 0;
    int user = 0;
};

/// Calls `visit` with each set of uses of the same vertices. A counting sort by the lowest leaves little to compare.
template <class UseAt, class Visit>
void forEachGroup(std::size_t vertices, int count, UseAt useAt, Visit visit) {
    std::vector<int> places(vertices + 1);
    for (int index = 0; index < count; ++index) {
        ++places[useAt(index).low + 1];
    }
    std::partial_sum(places.begin(), places.end(), places.begin());
    std::vector<Use> uses(count);
    for (int index = 0; index < count; ++index) {
        const Use use = useAt(index);
        uses[places[use.low]++] = use;
    }
    auto first = uses.begin();
    for (const int place : places) {
        const auto end = uses.begin() + place;
        std::ranges::sort(first, end, {}, [](const Use& use) { return std::tuple(use.middle, use.high, use.user); });
        while (first != end) {
            const auto last = std::find_if(
                first, end, [&](const Use& use) { return use.middle != first->middle || use.high != first->high; });
            visit(std::span<const Use>(first, last));
            first = last;
        }
    }
}

/// A side is numbered 3 face + the corner where it starts.
struct Edges {
    std::vector<int> opposite;           ///< Each side's partner, or -1 unless its edge has exactly two.
    std::vector<std::vector<Use>> seams; ///< The sides at each of the other edges.
};

Edges findEdges(const Triangles& triangles) {
    Edges edges{std::vector(3 * triangles.faces.size(), -1), {}};
    const auto useAt = [&](int side) {
        const int from = triangles.faces[side / 3][side % 3];
        const int to = triangles.faces[side / 3][(side + 1) % 3];
        return Use{std::min(from, to), 0, std::max(from, to), side};
    };
    forEachGroup(triangles.vertices.size(), static_cast<int>(edges.opposite.size()), useAt,
                 [&](std::span<const Use> sides) {
                     if (sides.size() == 2) {
                         edges.opposite[sides[0].user] = sides[1].user;
                         edges.opposite[sides[1].user] = sides[0].user;
                     } else {
                         edges.seams.emplace_back(sides.begin(), sides.end());
                     }
                 });
    return edges;
}

Shells findPatches(const Triangles& triangles, const Edges& edges) {
    const auto startOf = [&](int side) { return triangles.faces[side / 3][side % 3]; };
    Shells shells;
    shells.faces.resize(triangles.faces.size());
    std::vector<int> pending;
    for (int seed = 0; seed < std::ssize(shells.faces); ++seed) {
        if (shells.faces[seed].patch >= 0) {
            continue;
        }
        const int patch = static_cast<int>(shells.patches.size());
        shells.patches.push_back({.shell = patch});
        shells.faces[seed].patch = patch;
        pending.push_back(seed);
        while (!pending.empty()) {
            const int face = pending.back();
            pending.pop_back();
            for (int side = 3 * face; side < 3 * face + 3; ++side) {
                const int other = edges.opposite[side];
                if (other >= 0 && shells.faces[other / 3].patch < 0) {
                    // Faces that agree run along their common edge in opposite directions.
                    const bool disagree = startOf(side) == startOf(other);
                    shells.faces[other / 3] = {patch, shells.faces[face].reversed != disagree};
                    pending.push_back(other / 3);
                }
            }
        }
    }
    return shells;
}

/// The patches that have an odd number of faces at the seam.
std::vector<int> patchesEndingAt(const std::vector<Use>& seam, const Shells& shells) {
    std::vector<int> patches(seam.size());
    std::ranges::transform(seam, patches.begin(), [&](const Use& side) { return shells.faces[side.user / 3].patch; });
    std::ranges::sort(patches);
    std::vector<int> ending;
    for (const int patch : patches) {
        if (!ending.empty() && ending.back() == patch) {
            ending.pop_back();
        } else {
            ending.push_back(patch);
        }
    }
    return ending;
}

/// Union-find with path halving, in which a shell has the number of one of its patches.
int shellOf(int patch, std::vector<Shells::Patch>& patches) {
    while (patches[patch].shell != patch) {
        patch = patches[patch].shell = patches[patches[patch].shell].shell;
    }
    return patch;
}

/// Drops the faces between bodies that touch, which leaves one closed body. They are doubled faces that hang together
/// and end only on edges that are closed without them.
void dropPartitions(Triangles& triangles, const std::vector<bool>& doubled) {
    const Edges edges = findEdges(triangles);
    Shells shells = findPatches(triangles, edges);
    const auto groupOf = [&](int face) { return shellOf(shells.faces[face].patch, shells.patches); };
    const auto isDoubled = [&](const Use& side) { return doubled[side.user / 3]; };
    for (const std::vector<Use>& seam : edges.seams) {
        if (std::ranges::all_of(seam, isDoubled)) {
            for (const Use& side : seam) {
                shells.patches[groupOf(side.user / 3)].shell = groupOf(seam[0].user / 3);
            }
        }
    }
    std::vector<bool> attached(shells.patches.size());
    std::vector<bool> needed(shells.patches.size());
    for (const std::vector<Use>& seam : edges.seams) {
        const auto singles = std::ssize(seam) - std::ranges::count_if(seam, isDoubled);
        for (const Use& side : seam) {
            const int group = groupOf(side.user / 3);
            attached[group] = attached[group] || singles > 0;
            needed[group] = needed[group] || singles % 2 == 1 || seam.size() == 1;
        }
    }
    for (int face = 0; face < std::ssize(doubled); ++face) {
        needed[groupOf(face)] = needed[groupOf(face)] || !doubled[face];
    }
    std::vector<glm::ivec3> kept;
    for (int face = 0; face < std::ssize(doubled); ++face) {
        if (needed[groupOf(face)] || !attached[groupOf(face)]) {
            kept.push_back(triangles.faces[face]);
        }
    }
    triangles.faces = std::move(kept);
}

/// The open edges that no cap has used yet.
class Rims {
public:
    explicit Rims(const std::vector<Shells::OpenEdge>& edges) : used_(2 * edges.size()) {
        for (const Shells::OpenEdge& edge : edges) {
            ways_.push_back(edge);
            ways_.push_back({edge.shell, edge.to, edge.from});
        }
        std::ranges::sort(ways_, {}, key);
    }

    /// Uses up an edge at the vertex and gives its other end, or -1 if none is left.
    int leave(int shell, int vertex) {
        for (std::size_t way = placeOf({shell, vertex, 0});
             way < ways_.size() && ways_[way].shell == shell && ways_[way].from == vertex; ++way) {
            if (!used_[way]) {
                used_[way] = true;
                used_[placeOf({shell, ways_[way].to, vertex})] = true;
                return ways_[way].to;
            }
        }
        return -1;
    }

private:
    static std::tuple<int, int, int> key(const Shells::OpenEdge& edge) { return {edge.shell, edge.from, edge.to}; }

    [[nodiscard]] std::size_t placeOf(const Shells::OpenEdge& way) const {
        return std::ranges::lower_bound(ways_, key(way), {}, key) - ways_.begin();
    }

    std::vector<Shells::OpenEdge> ways_;
    std::vector<bool> used_;
};

} // namespace

Shells findShells(const Triangles& triangles) {
    const Edges edges = findEdges(triangles);
    Shells shells = findPatches(triangles, edges);
    std::vector<Shells::Patch>& patches = shells.patches;
    for (const std::vector<Use>& seam : edges.seams) {
        const std::vector<int> ending = patchesEndingAt(seam, shells);
        for (const int patch : ending) {
            const int shell = shellOf(ending[0], patches);
            patches[shellOf(patch, patches)].shell = shell;
            patches[patch].isWholeShell = patches[patch].isWholeShell && ending.size() == 1;
        }
        if (ending.size() % 2 == 1) {
            shells.openEdges.push_back({ending[0], seam[0].low, seam[0].high});
        }
    }
    for (Shells::OpenEdge& edge : shells.openEdges) {
        edge.shell = shellOf(edge.shell, patches);
        patches[edge.shell].isOpen = true;
    }
    for (int patch = 0; patch < std::ssize(patches); ++patch) {
        const int shell = shellOf(patch, patches);
        patches[patch].shell = shell;
        patches[patch].isOpen = patches[shell].isOpen;
        shells.count += shell == patch ? 1 : 0;
    }
    return shells;
}

void dropDuplicates(Triangles& triangles) {
    const auto useAt = [&](int face) {
        const glm::ivec3 corners = triangles.faces[face];
        const auto [low, high] = std::minmax({corners.x, corners.y, corners.z});
        return Use{low, corners.x + corners.y + corners.z - low - high, high, face};
    };
    std::vector<std::size_t> copies(triangles.faces.size());
    forEachGroup(triangles.vertices.size(), static_cast<int>(copies.size()), useAt,
                 [&](std::span<const Use> faces) { copies[faces[0].user] = faces.size(); });
    std::vector<bool> doubled;
    for (std::size_t face = 0; face < copies.size(); ++face) {
        if (copies[face] > 0) {
            triangles.faces[doubled.size()] = triangles.faces[face];
            doubled.push_back(copies[face] > 1);
        }
    }
    triangles.faces.resize(doubled.size());
    if (doubled.size() < copies.size()) {
        dropPartitions(triangles, doubled);
    }
}

void capHoles(Triangles& triangles, const std::vector<Shells::OpenEdge>& openEdges) {
    Rims rims(openEdges);
    std::vector<int> path;
    std::vector<bool> onPath(triangles.vertices.size());
    for (const Shells::OpenEdge& edge : openEdges) {
        // An even number of open edges meet at each vertex, so a walk can only end where it began.
        for (int vertex = edge.from; vertex >= 0; vertex = rims.leave(edge.shell, vertex)) {
            if (onPath[vertex]) {
                const auto start = std::ranges::find_last(path, vertex).begin();
                addPolygon(triangles, {start, path.end()});
                std::for_each(start, path.end(), [&](int corner) { onPath[corner] = false; });
                path.erase(start, path.end());
            }
            onPath[vertex] = true;
            path.push_back(vertex);
        }
        onPath[edge.from] = false;
        path.clear();
    }
}

} // namespace spindrift
