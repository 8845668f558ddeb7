#include "sim/geometry/lattice.hpp"

#include <algorithm>
#include <set>

namespace spindrift {
namespace {

/// Where cell faces must fall along an axis. Walls come first; a later plane gives way if it would squeeze a cell.
std::set<double> fixedPlanes(const Scene& scene, int axis) {
    const Domain& domain = scene.domain;
    std::set<double> planes{domain.bounds.low[axis], domain.bounds.high[axis]};
    const auto offer = [&](const Shape& shape) {
        for (const double plane : {shape.a[axis], shape.b[axis]}) {
            const auto above = planes.upper_bound(plane);
            if (shape.isUprightBox() && above != planes.begin() && above != planes.end() &&
                std::min(*above - plane, plane - *std::prev(above)) >= 0.7 * domain.spacing) {
                planes.insert(plane);
            }
        }
    };
    for (const Solid& solid : scene.solids) {
        const Bounds around = boundsOf(solid.shape).grown(domain.spacing);
        if (std::ranges::any_of(scene.fills, [&](const Fill& fill) { return boundsOf(fill.shape).touches(around); })) {
            offer(solid.shape);
        }
    }
    for (const Fill& fill : scene.fills) {
        offer(fill.shape);
    }
    return planes;
}

} // namespace

Lattice::Lattice(const Scene& scene) {
    for (int axis = 0; axis < 3; ++axis) {
        std::vector<double>& faces = faces_.at(axis);
        if (!scene.domain.hasAxis(axis)) {
            faces = {0, 0};
            continue;
        }
        for (const double plane : fixedPlanes(scene, axis)) {
            const double start = faces.empty() ? plane : faces.back();
            const int cells = static_cast<int>(std::lround((plane - start) / scene.domain.spacing));
            for (int cell = 1; cell < cells; ++cell) {
                faces.push_back(start + (plane - start) * cell / cells);
            }
            faces.push_back(plane);
        }
    }
}

bool Lattice::contains(glm::ivec3 cell) const {
    const glm::ivec3 size = glm::ivec3(faces_[0].size(), faces_[1].size(), faces_[2].size()) - 1;
    return all(greaterThanEqual(cell, glm::ivec3(0))) && all(lessThan(cell, size));
}

Bounds Lattice::boundsOf(glm::ivec3 cell) const {
    return {{faces_[0][cell.x], faces_[1][cell.y], faces_[2][cell.z]},
            {faces_[0][cell.x + 1], faces_[1][cell.y + 1], faces_[2][cell.z + 1]}};
}

glm::ivec3 Lattice::cellAt(glm::dvec3 point) const {
    glm::ivec3 cell;
    for (int axis = 0; axis < 3; ++axis) {
        const std::vector<double>& faces = faces_.at(axis);
        cell[axis] =
            static_cast<int>(std::upper_bound(faces.begin() + 1, faces.end() - 1, point[axis]) - faces.begin()) - 1;
    }
    return cell;
}

} // namespace spindrift
