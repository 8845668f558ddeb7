// What a solver offers to be drawn. Each is a recipe that writes on the device, wherever it is told to.
#pragma once

#include "kernels/launch.hpp"

#include <variant>

namespace spindrift {

/// Each point is (position from the domain's centre, speed), with a negative speed for a slot to skip.
struct PointView {
    int count = 0;
    double radius = 0;       ///< m
    double typicalSpeed = 0; ///< m/s
    std::function<void(View<glm::fvec4>)> write;
    glm::mat4 tankPose{1};               ///< where the tank has moved the points and all that is around them
    std::vector<glm::mat4> solidPoses{}; ///< of each of the scene's solids, if any moves
    double spacing = 0;                  ///< m, between a liquid's particles at rest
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
};

/// A solver's is of one kind all through a run.
using SolverView = std::variant<PointView, SheetView, ImageView, FieldView>;

} // namespace spindrift
