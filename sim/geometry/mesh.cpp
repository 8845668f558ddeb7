#include "sim/geometry/mesh.hpp"

#include "sim/geometry/mesh_shells.hpp"
#include "sim/geometry/mesh_tree.hpp"
#include "sim/geometry/mesh_weld.hpp"
#include "spindrift/errors.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <memory_resource>
#include <ranges>
#include <tuple>

namespace spindrift {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();
constexpr glm::dvec3 up(0, 0, 1);

/// Along the normal, and as long as the area.
glm::dvec3 areaOf(const Triangles& triangles, int face) {
    const glm::ivec3 corners = triangles.faces[face];
    const glm::dvec3 first = triangles.vertices[corners.x];
    return 0.5 * cross(triangles.vertices[corners.y] - first, triangles.vertices[corners.z] - first);
}

glm::dvec3 centerOf(const Triangles& triangles, int face) {
    const glm::ivec3 corners = triangles.faces[face];
    return (triangles.vertices[corners.x] + triangles.vertices[corners.y] + triangles.vertices[corners.z]) / 3.0;
}

template <class Value>
std::vector<Value> gathered(const std::vector<Value>& values, const std::vector<int>& order) {
    return {std::from_range, order | std::views::transform([&](int index) { return values[index]; })};
}

/// Where a ray passes through the solid shells. Unless there are very many, it needs no memory but the stack.
class Crossings {
public:
    Crossings(const Mesh& mesh, const std::vector<int>& solidOf, const Ray& ray) {
        crossings_.reserve(usualCount);
        walkTree(
            mesh.tree(), [&](const Bounds& box) { return ray.meets(box); },
            [&](int face) {
                if (const auto at = solidOf[face] >= 0 ? ray.crossing(mesh.surface(), face) : std::nullopt) {
                    crossings_.push_back({solidOf[face], *at});
                }
                return true;
            });
        std::ranges::sort(crossings_, {}, [](const Crossing& each) { return std::tuple(each.shell, -each.at); });
    }

    /// Whether an endless ray crosses some shell an odd number of times.
    [[nodiscard]] bool startsInside() const {
        for (std::size_t index = 0; index < crossings_.size(); index += 2) {
            if (index + 1 == crossings_.size() || crossings_[index].shell != crossings_[index + 1].shell) {
                return true;
            }
        }
        return false;
    }

    [[nodiscard]] bool isInside(int shell, double at) const {
        const auto isAhead = [&](const Crossing& each) { return each.shell == shell && each.at > at; };
        return std::ranges::count_if(crossings_, isAhead) % 2 == 1;
    }

    /// The stretches of an endless ray that are inside, ascending, and merged where the gap is within the tolerance.
    /// If the ray starts inside, the first begins at minus infinity.
    [[nodiscard]] std::pmr::vector<glm::dvec2> stretches(double tolerance) {
        std::pmr::vector<glm::dvec2> all(&memory_);
        all.reserve(crossings_.size());
        for (std::size_t index = 0; index < crossings_.size(); ++index) {
            const Crossing exit = crossings_[index];
            const bool hasEntry = index + 1 < crossings_.size() && crossings_[index + 1].shell == exit.shell;
            all.emplace_back(hasEntry ? crossings_[++index].at : -endless, exit.at);
        }
        std::ranges::sort(all, {}, [](glm::dvec2 stretch) { return stretch.x; });
        std::size_t kept = 0;
        for (const glm::dvec2 stretch : all) {
            if (kept > 0 && stretch.x <= all[kept - 1].y + tolerance) {
                all[kept - 1].y = std::max(all[kept - 1].y, stretch.y);
            } else if (stretch.y - stretch.x > tolerance) {
                all[kept++] = stretch;
            }
        }
        all.resize(kept);
        return all;
    }

private:
    struct Crossing {
        int shell;
        double at;
    };
    static constexpr std::size_t usualCount = 64;

    alignas(double) std::array<std::byte, usualCount * (sizeof(Crossing) + sizeof(glm::dvec2))> storage_;
    std::pmr::monotonic_buffer_resource memory_{storage_.data(), storage_.size()};
    std::pmr::vector<Crossing> crossings_{&memory_};
};

/// Of a patch whose faces all run as its first does.
struct PatchMeasures {
    double volume = 0; ///< Signed, of the cone from the middle of the mesh.
    double largestArea = 0;
    int largestFace = -1;
    int agreement = 0; ///< Faces that already ran this way, less those that did not.
};

std::vector<PatchMeasures> measurePatches(const Mesh& mesh, const Shells& shells) {
    std::vector<PatchMeasures> patches(shells.patches.size());
    for (int face = 0; face < std::ssize(shells.faces); ++face) {
        PatchMeasures& patch = patches[shells.faces[face].patch];
        const int sign = shells.faces[face].reversed ? -1 : 1;
        const glm::dvec3 area = areaOf(mesh.surface(), face);
        patch.volume += sign * dot(area, centerOf(mesh.surface(), face) - mesh.bounds().center()) / 3;
        patch.agreement += sign;
        if (length(area) > patch.largestArea) {
            patch.largestArea = length(area);
            patch.largestFace = face;
        }
    }
    return patches;
}

/// 1 if the face's shell lies behind it, -1 if before it, and 0 if on both sides or neither.
int facing(const Mesh& mesh, const std::vector<int>& shellOf, int face, double tolerance) {
    const Ray ray(centerOf(mesh.surface(), face), normalize(areaOf(mesh.surface(), face)), -tolerance, endless);
    const Crossings crossings(mesh, shellOf, ray);
    return static_cast<int>(crossings.isInside(shellOf[face], -tolerance)) -
           static_cast<int>(crossings.isInside(shellOf[face], tolerance));
}

/// For each patch, -1 if its first face must be turned, 1 if not, and 0 if it has no outer side.
std::vector<int> outwardSigns(const Mesh& mesh, const Shells& shells, const std::vector<PatchMeasures>& measures,
                              const std::vector<int>& shellOf, double tolerance) {
    std::vector<int> signs(measures.size());
    for (std::size_t patch = 0; patch < measures.size(); ++patch) {
        if (shells.patches[patch].isOpen) {
            signs[patch] = measures[patch].agreement < 0 ? -1 : 1;
        } else if (shells.patches[patch].isWholeShell) {
            signs[patch] = measures[patch].volume < 0 ? -1 : 1;
        } else if (const int face = measures[patch].largestFace; face >= 0) {
            signs[patch] = facing(mesh, shellOf, face, tolerance) * (shells.faces[face].reversed ? -1 : 1);
        }
    }
    return signs;
}

} // namespace

Mesh::Mesh(Triangles triangles, Inside inside) : surface_(welded(triangles)) {
    triangles = {};
    dropDuplicates(surface_);
    Shells shells = findShells(surface_);
    report_.shells = shells.count;
    report_.openEdges = static_cast<int>(shells.openEdges.size());
    const auto givenFaces = std::ssize(surface_.faces);
    if (inside == Inside::Solid && !shells.openEdges.empty()) {
        capHoles(surface_, shells.openEdges);
        shells = findShells(surface_);
    }

    // Faces with their corners in a line go only now, because they close the seams between their neighbours.
    std::vector<int> order;
    for (int face = 0; face < std::ssize(surface_.faces); ++face) {
        if (const double area = length(areaOf(surface_, face)); area > 0) {
            order.push_back(face);
            report_.triangles += face < givenFaces ? 1 : 0;
            report_.area += face < givenFaces ? area : 0;
        }
    }
    if (report_.triangles == 0) {
        throw InputError("the mesh has no triangle with an area");
    }
    tree_ = buildTree(surface_, order);
    surface_.faces = gathered(surface_.faces, order);
    shells.faces = gathered(shells.faces, order);
    for (const Shells::Face& face : shells.faces) {
        solidOf_.push_back(shells.patches[face.patch].isOpen ? -1 : shells.patches[face.patch].shell);
    }

    const std::vector<PatchMeasures> measures = measurePatches(*this, shells);
    const std::vector<int> signs = outwardSigns(*this, shells, measures, solidOf_, tolerance());
    for (std::size_t face = 0; face < order.size(); ++face) {
        if (shells.faces[face].reversed != (signs[shells.faces[face].patch] < 0)) {
            std::swap(surface_.faces[face].y, surface_.faces[face].z);
            report_.turnedTriangles += order[face] < givenFaces ? 1 : 0;
        }
    }
    if (inside == Inside::Fluid) {
        std::ranges::fill(solidOf_, -1);
        return;
    }
    for (std::size_t patch = 0; patch < signs.size(); ++patch) {
        volume_ += shells.patches[patch].isOpen ? 0 : signs[patch] * measures[patch].volume;
    }
}

double Mesh::tolerance() const {
    return 1e-9 * length(bounds().size()) + 1e-14 * length(bounds().center());
}

bool Mesh::contains(glm::dvec3 point) const {
    if (volume_ == 0 || !bounds().contains(point)) {
        return false;
    }
    return Crossings(*this, solidOf_, Ray(point, up, 0, endless)).startsInside();
}

glm::dvec4 Mesh::nearestPlane(glm::dvec3 point) const {
    const NearestFace nearest = findNearestFace(tree_, surface_, point);
    const glm::dvec3 offset = point - nearest.point;
    const double distance = length(offset);
    const double sign = contains(point) ? -1 : 1;
    if (distance > tolerance() && std::isfinite(distance)) {
        return {offset * (sign / distance), sign * distance};
    }
    const glm::dvec3 normal = normalize(areaOf(surface_, nearest.face));
    const bool behindWall = solidOf_[nearest.face] < 0 && dot(normal, offset) < 0;
    return {behindWall ? -normal : normal, sign * distance};
}

double Mesh::depthAlong(glm::dvec3 from, glm::dvec3 direction, double limit) const {
    if (volume_ == 0) {
        return 0;
    }
    Crossings crossings(*this, solidOf_, Ray(from, direction, tolerance(), endless));
    const std::pmr::vector<glm::dvec2> inside = crossings.stretches(tolerance());
    return !inside.empty() && inside[0].x < 0 ? std::min(inside[0].y, limit) : 0;
}

bool Mesh::blocks(glm::dvec3 a, glm::dvec3 b) const {
    if (a == b) {
        return false;
    }
    const Ray ray(a, b - a, 0, 1);
    bool blocked = false;
    walkTree(
        tree_, [&](const Bounds& box) { return ray.meets(box); },
        [&](int face) {
            blocked = ray.crossing(surface_, face).has_value();
            return !blocked;
        });
    return blocked;
}

std::vector<glm::dvec2> Mesh::verticalCrossings(glm::dvec3 through) const {
    Crossings crossings(*this, solidOf_, Ray({through.x, through.y, 0}, up, -endless, endless));
    const std::pmr::vector<glm::dvec2> inside = crossings.stretches(tolerance());
    return {inside.begin(), inside.end()};
}

} // namespace spindrift
