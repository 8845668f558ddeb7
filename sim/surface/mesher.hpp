// Marching cubes (Lorensen and Cline 1987) on a device: a closed surface, whose triangles share their vertices.
#pragma once

#include "sim/device/device.hpp"

namespace spindrift {

class Mesher {
public:
    /// `zeroAt` is where the vertices' origin is among the cells.
    Mesher(Device& device, glm::ivec3 cells, glm::vec3 pitch, glm::vec3 zeroAt);

    [[nodiscard]] static double bytesFor(const Device& device, double cells);

    /// Counts the surface around what is above a level. Both fields must last until it is written.
    void find(const Buffer<float>& values, float level, const Buffer<float>& speeds);

    [[nodiscard]] int vertexCount() const { return counts_.x; }
    [[nodiscard]] int cornerCount() const { return counts_.y; } ///< three for each triangle

    /// Each writes the start of a buffer that may be longer.
    void writePositions(View<glm::fvec4> positions) const; ///< with the speed in w
    void writeNormals(View<glm::fvec4> normals) const;
    void writeCorners(View<int> corners) const;

private:
    template <class Kernel>
    [[nodiscard]] Kernel kernel() const;
    void writeVertices(View<glm::fvec4> vertices, bool asNormals) const;

    Device& device_;
    glm::ivec3 cells_;
    glm::vec3 pitch_, zeroAt_;
    View<float> values_, speeds_;
    float level_ = 0;
    glm::ivec2 counts_{0};
    Buffer<int> cases_, total_, vertexCounts_, cornerCounts_, firstVertices_, firstCorners_;
};

} // namespace spindrift
