// Scene text from parts. Lengths are in metres, and every tank has a corner at the origin.
#pragma once

#include "sim/scene/scene.hpp"

#include <fmt/format.h>

namespace spindrift::test {

inline constexpr double gravity = 9.81;
inline constexpr double waterWeight = 1000 * gravity; ///< Pa per metre of depth

inline const std::string flipSolver = "solver = 'flip'\n";

inline std::string toml(glm::dvec3 vector) {
    return fmt::format("[{}, {}, {}]", vector.x, vector.y, vector.z);
}

/// Open at the top, and flat if it has no size along y.
inline std::string tank(glm::dvec3 size, double spacing) {
    return fmt::format(
        "[domain]\nmin = [0, 0, 0]\nmax = {}\nspacing = {}\nflat = {}\n[domain.faces]\nz_max = \"open\"\n", toml(size),
        spacing, size.y == 0);
}

inline std::string box(glm::dvec3 low, glm::dvec3 high) {
    return fmt::format("box = {{ min = {}, max = {} }}\n", toml(low), toml(high));
}

inline std::string sphere(glm::dvec3 center, double radius) {
    return fmt::format("sphere = {{ center = {}, radius = {} }}\n", toml(center), radius);
}

inline std::string cylinder(glm::dvec3 from, glm::dvec3 to, double radius) {
    return fmt::format("cylinder = {{ from = {}, to = {}, radius = {} }}\n", toml(from), toml(to), radius);
}

inline std::string fill(const std::string& shape) {
    return "[[fill]]\n" + shape;
}

inline std::string solid(const std::string& shape) {
    return "[[solid]]\n" + shape;
}

inline std::string gauge(const std::string& kind, glm::dvec3 at) {
    return fmt::format("[[gauge]]\nname = \"{0} at {2} {3} {4}\"\nkind = \"{0}\"\nat = {1}\n", kind, toml(at), at.x,
                       at.y, at.z);
}

/// It takes a line that says what it reads: a shape, or `solid = NAME`.
inline std::string gaugeOf(const std::string& kind, const std::string& subject, const std::string& name = "") {
    return fmt::format("[[gauge]]\nname = \"{0}{1}\"\nkind = \"{0}\"\n{2}", kind, name, subject);
}

inline std::string emitter(const std::string& shape, glm::dvec3 velocity) {
    return fmt::format("[[emitter]]\n{}velocity = {}\n", shape, toml(velocity));
}

inline Scene sceneOf(const std::string& text, std::vector<std::string> overrides = {}) {
    return parseScene(text, "test.toml", {std::move(overrides)});
}

/// About 1,300 particles that splash against every kind of solid, thick and thin, within 0.15 s.
inline std::string splash() {
    return tank({0.5, 0.2, 0.3}, 0.02) + fill(box({0, 0, 0}, {0.26, 0.2, 0.2})) + "velocity = [\"1 + z\", \"x\", 0]\n" +
           solid(box({0.3, 0, 0}, {0.3, 0.1, 0.1})) + solid(box({0.28, 0.12, 0}, {0.38, 0.22, 0.09})) +
           solid(sphere({0.12, 0.1, 0.1}, 0.03)) + solid(cylinder({0.2, 0.05, 0}, {0.24, 0.05, 0.25}, 0.02)) +
           gauge("pressure", {0.299, 0.05, 0.02}) + gauge("height", {0.1, 0.1, 0});
}

/// A few hundred particles, with a paddle, a floating mesh, an emitter, a drain and a beach.
inline std::string busyTank() {
    return tank({0.32, 0.12, 0.3}, 0.02) + "x_max = { beach = 0.1 }\n" + fill(box({0.04, 0, 0}, {0.32, 0.12, 0.08})) +
           solid(box({0, 0, 0}, {0.04, 0.12, 0.2})) + "motion = { translate = ['0.02 * sin(10 * t)', 0, 0] }\n" +
           solid("name = 'ring'\nmesh = 'ring'\nscale = 0.1\nrotate = [9, 7, 0]\ntranslate = [0.151, 0.061, "
                 "0.083]\ndensity = 600\n") +
           emitter(box({0.24, 0.04, 0.1}, {0.28, 0.08, 0.1}), {0, 0, -1}) + "[[drain]]\n" +
           box({0.3, 0, 0}, {0.32, 0.02, 0.02}) + gaugeOf("force", "solid = 'ring'\n") +
           gaugeOf("position", "solid = 'ring'\n");
}

/// For the grid solver, and flat if it has no size along y. It ends in the table of the faces.
inline std::string gridBox(glm::dvec3 size, double spacing) {
    return fmt::format(
        "solver = 'grid'\n[domain]\nmin = [0, 0, 0]\nmax = {}\nspacing = {}\nflat = {}\n[domain.faces]\n", toml(size),
        spacing, size.y == 0);
}

inline std::string periodicFaces(std::string_view axes) {
    std::string text;
    for (const char axis : axes) {
        text += fmt::format("{0}_min = 'periodic'\n{0}_max = 'periodic'\n", axis);
    }
    return text;
}

/// About 2,000 cells with every kind of face, a mesh, a moving ball, a plate, hot smoke and a drain.
inline std::string windyRoom() {
    return gridBox({0.9, 0.5, 0.55}, 0.05) +
           "x_min = { velocity = ['1 + z * t', 0, 0] }\nx_max = 'open'\ny_min = 'slip'\nz_min = { temperature = 9 }\n"
           "[fluid]\nviscosity = 1e-3\ngravity = [0, 0, -9.81]\n[grid]\nvorticity_confinement = 0.1\n" +
           solid("name = 'ring'\nmesh = 'ring'\nscale = 0.3\nrotate = [9, 57, 0]\ntranslate = [0.41, 0.23, 0.27]\n") +
           solid(sphere({0.7, 0.21, 0.31}, 0.09)) + "motion = { translate = [0, '0.3 * t', 0] }\n" +
           solid(box({0.21, 0.01, 0.01}, {0.21, 0.19, 0.19})) + emitter(sphere({0.11, 0.26, 0.31}, 0.07), {1, 0, 0.5}) +
           "temperature = 30\n[[drain]]\n" + sphere({0.25, 0.3, 0.4}, 0.06) + gaugeOf("force", "solid = 'ring'\n") +
           gauge("pressure", {0.2, 0.1, 0.1}) + gauge("smoke", {0.2, 0.26, 0.31}) +
           gaugeOf("volume", sphere({0.2, 0.2, 0.3}, 0.2));
}

/// As gridBox().
inline std::string lbmBox(glm::dvec3 size, double spacing) {
    const std::string text = gridBox(size, spacing);
    return "solver = 'lbm'" + text.substr(text.find('\n'));
}

/// About 8,000 cells that do not fill it exactly, with every kind of face, a mesh, a moving ball, a plate, tracers and
/// means.
inline std::string windyTunnel() {
    return lbmBox({1.02, 0.5, 0.43}, 0.03) +
           "x_min = { velocity = ['1 + z * t', 0, 0] }\nx_max = 'open'\ny_min = 'slip'\ny_max = 'open'\n"
           "z_max = { velocity = [1, 0.2, 0] }\n[fluid]\nviscosity = 1e-3\n[lbm]\ntracers = 100\naverage_from = 0\n" +
           solid("name = 'ring'\nmesh = 'ring'\nscale = 0.3\nrotate = [9, 57, 0]\ntranslate = [0.41, 0.23, 0.22]\n") +
           solid("name = 'ball'\n" + sphere({0.7, 0.21, 0.31}, 0.09)) + "motion = { translate = [0, '0.3 * t', 0] }\n" +
           solid(box({0.213, 0, 0}, {0.213, 0.19, 0.19})) + gaugeOf("force", "solid = 'ring'\n") +
           gaugeOf("moment", "solid = 'ball'\n") + gauge("pressure", {0.2, 0.1, 0.1}) +
           gauge("velocity", {0.1, 0.26, 0.31}) + "averaged = true\n";
}

} // namespace spindrift::test
