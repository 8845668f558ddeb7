// What a solver offers to be drawn. Each is a recipe that writes on the device, wherever it is told to.
#pragma once

#include "sim/device/buffer.hpp"
#include "sim/parallel/layers.hpp"

#include <variant>

namespace spindrift {

class Slabs;

/// Each point is (position from the domain's centre, speed), with a negative speed for a slot to skip.
struct PointView {
    int count = 0;
    double radius = 0;       ///< m
    double typicalSpeed = 0; ///< m/s
    std::function<void(View<glm::fvec4>)> write;
    glm::mat4 tankPose{1};               ///< where the tank has moved the points and all that is around them
    std::vector<glm::mat4> solidPoses{}; ///< of each of the scene's solids, if any moves
    double spacing = 0;                  ///< m, between a liquid's particles at rest
    /// For each point its velocity, and in w a liquid's compression. Tracers have none.
    std::function<void(View<glm::fvec4>)> writeMotions{};
    const Buffer<int>* ids = nullptr; ///< Without them, a point's id is its place among the points.
    /// The density and the pressure at a compression, where the liquid has one.
    std::function<glm::dvec2(double)> densityAndPressure{};
    const Slabs* slabs = nullptr; ///< if the points are one rank's of a liquid
};

/// A square lattice of vertices, row by row.
struct SheetView {
    int side = 0;
    std::function<void(View<glm::fvec4>)> writePositions; ///< from the domain's centre
    std::function<void(View<glm::fvec4>)> writeNormals;
};

struct ImageView {
    glm::ivec2 size{};
    std::function<void(const ImageTarget&)> write;
};

/// A number for each cell of the domain, with x running fastest. It is negative in a solid, and nowhere else.
struct FieldView {
    glm::ivec3 cells{};
    double typicalValue = 0;
    std::function<void(View<float>)> write;
    std::vector<glm::mat4> solidPoses{};
    /// The velocity, and in w the pressure, at each cell's centre; and the means of those over time, if there are any.
    std::function<void(View<glm::fvec4>)> writeFlow{}, writeMeanFlow{};
    std::function<void(View<glm::fvec4>)> writeScalars{}; ///< smoke and temperature, if there are any
    glm::dvec3 pitch{};
    double typicalSpeed = 0;
    std::optional<PointView> tracers{};
    std::optional<Layers> layers{}; ///< if the cells are what one rank holds of them
};

/// A solver's is of one kind all through a run.
using SolverView = std::variant<PointView, SheetView, ImageView, FieldView>;

} // namespace spindrift
