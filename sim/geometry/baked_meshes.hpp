// The tables of kernels/common/mesh.glsl.
#pragma once

#include "sim/geometry/shape.hpp"

namespace spindrift {

class BakedMeshes {
public:
    /// The field has samples half a spacing apart near a surface, and extends for `reach` around it.
    BakedMeshes(double spacing, double reach, int meshCount);

    /// Bakes what lies within `needed`, and returns the kernels' shape, measured from `origin`. Throws InputError for a
    /// mesh that is too large for the spacing.
    Geometry::Shape add(const Mesh& mesh, const Bounds& needed, glm::dvec3 origin);

    [[nodiscard]] const std::vector<int>& index() const { return index_; }
    [[nodiscard]] const std::vector<glm::fvec4>& data() const { return data_; }

private:
    struct Row;

    [[nodiscard]] glm::fvec4 sample(const Mesh& mesh, glm::dvec3 point, double& thinnest) const;
    [[nodiscard]] Row bakeRow(const Mesh& mesh, glm::dvec3 firstCenter, int cells) const;
    void addTree(const Mesh& mesh, glm::dvec3 origin, int header);

    double pitch_;
    double reach_;
    int added_ = 0;
    std::vector<int> index_;
    std::vector<glm::fvec4> data_;
};

} // namespace spindrift
