#include "sim/surface/liquid_surface.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/scenes.hpp"

#include <numbers>
#include <random>
#include <ranges>

namespace spindrift::test {
namespace {

double volumeOf(const SurfaceMesh& mesh) {
    double volume = 0;
    for (const auto face : mesh.corners | std::views::chunk(3)) {
        const auto corner = [&](int turn) { return glm::dvec3(mesh.positions.at(face[turn])); };
        volume += dot(corner(0), cross(corner(1), corner(2))) / 6;
    }
    return volume;
}

/// The edges that are not run along once in each direction.
int faultyEdges(const SurfaceMesh& mesh) {
    std::map<std::pair<int, int>, int> runs;
    for (const auto face : mesh.corners | std::views::chunk(3)) {
        for (int turn = 0; turn < 3; ++turn) {
            ++runs[{face[turn], face[(turn + 1) % 3]}];
        }
    }
    return static_cast<int>(std::ranges::count_if(
        runs, [&](const auto& run) { return run.second != 1 || !runs.contains({run.first.second, run.first.first}); }));
}

class Meshing : public OnBackend {
protected:
    SurfaceMesh surfaceOf(const std::string& text) {
        Simulation simulation(sceneOf(text), device());
        const auto points = std::get<PointView>(simulation.view(0));
        return LiquidSurface(simulation.scene().domain, device(), points.spacing).download(points);
    }
};

TEST_P(Meshing, ClosesTheSurfaceOfNoiseInAllOfItsCases) {
    constexpr glm::ivec3 cells(23, 17, 19);
    std::mt19937 random(7);
    std::vector<float> noise(std::size_t{cells.x} * cells.y * cells.z);
    std::ranges::generate(noise, [&] { return static_cast<float>(random() % 9); }); // Some equal the level.
    const Buffer<float> values = device().upload(noise);
    Mesher mesher(device(), cells, glm::vec3(1), glm::vec3(0));
    mesher.find(values, 4, values);
    const Buffer<glm::fvec4> positions = device().allocate<glm::fvec4>(mesher.vertexCount());
    const Buffer<int> corners = device().allocate<int>(mesher.cornerCount());
    mesher.writePositions(positions);
    mesher.writeCorners(corners);
    const SurfaceMesh mesh{device().download(positions), {}, {}, device().download(corners)};
    EXPECT_EQ(faultyEdges(mesh), 0);
    EXPECT_EQ(std::ranges::max(mesh.corners), mesher.vertexCount() - 1);
    EXPECT_NEAR(volumeOf(mesh) / static_cast<double>(noise.size()), 0.45, 0.1);
}

TEST_P(Meshing, GivesATurningBallItsVolumeNormalsAndVelocities) {
    constexpr double radius = 0.44;
    const SurfaceMesh mesh = surfaceOf(tank({1, 1, 1}, 0.02) + fill(sphere({0.5, 0.5, 0.5}, radius)) +
                                       "velocity = ['0.5 - y', 'x - 0.5', 0]\n");
    EXPECT_EQ(faultyEdges(mesh), 0);
    EXPECT_NEAR(volumeOf(mesh) / (4 * std::numbers::pi * radius * radius * radius / 3), 1, 0.01);
    for (const auto& [position, normal, velocity] : std::views::zip(mesh.positions, mesh.normals, mesh.velocities)) {
        ASSERT_GT(dot(glm::vec3(normal), normalize(glm::vec3(position))), 0.97F);
        ASSERT_LT(distance(glm::vec3(velocity), {-position.y, position.x, 0}), 0.025F);
    }
}

TEST_P(Meshing, MeetsTheWallsOfATank) {
    const SurfaceMesh mesh = surfaceOf(tank({0.6, 0.4, 0.5}, 0.02) + fill(box({0, 0, 0}, {0.6, 0.4, 0.3})));
    EXPECT_EQ(faultyEdges(mesh), 0);
    EXPECT_NEAR(volumeOf(mesh) / (0.6 * 0.4 * 0.3), 1, 0.01);
}

RUN_ON(Meshing, usualModes());

} // namespace
} // namespace spindrift::test
