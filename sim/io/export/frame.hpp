// What is exported of one moment, on the host.
#pragma once

#include "sim/device/downloads.hpp"
#include "sim/scene/scene.hpp"
#include "sim/solvers/views.hpp"
#include "sim/surface/liquid_surface.hpp"

namespace spindrift {

struct Attribute {
    std::string name;
    int components = 1;
    std::vector<float> values;
};

/// What exported points are measured from: the scene's own origin, unless floats that far from it would be too coarse.
glm::dvec3 exportOriginOf(const Scene& scene);

/// Particles, in the order of their ids, or else a mesh.
struct ExportedPoints {
    std::vector<float> positions;
    std::vector<Attribute> attributes;
    std::vector<int> ids;
    std::vector<int> corners;
    glm::dvec3 origin{}; ///< of the positions

    [[nodiscard]] std::size_t size() const { return positions.size() / 3; }
    [[nodiscard]] bool needsDoubles() const { return origin != glm::dvec3(0); }
    /// From the scene's origin. Empty unless it needs doubles.
    [[nodiscard]] std::vector<double> widePositions() const;
};

/// With x running fastest.
struct ExportedCells {
    glm::ivec3 cells{};
    glm::dvec3 firstCenter{};
    glm::dvec3 pitch{};
    std::vector<Attribute> attributes;
    Layers layers{}; ///< The cells are piecedLayers() of these. `firstCenter` is that of the whole.
};

/// A rank's own layers, and the next, at which VTK joins the pieces.
inline Range piecedLayers(const Layers& layers) {
    return {layers.owned().first, std::min(layers.owned().count + 1, layers.total - layers.owned().first)};
}

struct Frame {
    std::optional<ExportedPoints> particles, surface;
    std::optional<ExportedCells> field;
    double radius = 0;                  ///< of a particle
    glm::dmat4 tankPose{1};             ///< It takes exported points into the scene's coordinates.
    std::vector<glm::dmat4> solidPoses; ///< in the tank, if any moves
};

class FrameTaker {
public:
    FrameTaker(const Scene& scene, Device& device) : scene_(scene), device_(device), downloads_(device) {}

    /// Copies what the scene exports from the device. What it returns puts that in order, on any thread.
    std::move_only_function<Frame()> take(const SolverView& view);

private:
    using Rows = Downloaded<glm::fvec4>;

    Rows download(const std::function<void(View<glm::fvec4>)>& write, int count, bool isWanted);

    const Scene& scene_;
    Device& device_;
    Downloads downloads_;
    Buffer<glm::fvec4> rows_;
    std::optional<LiquidSurface> surface_;
};

} // namespace spindrift
