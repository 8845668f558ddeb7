#include "app/poisson.hpp"

#include <numbers>
#include <random>
#include <ranges>

namespace spindrift {
namespace {

CellBox cubeOf(int side) {
    Domain domain;
    domain.bounds = {glm::dvec3(0), glm::dvec3(1)};
    domain.spacing = 1.0 / side;
    return CellBox(domain);
}

/// Calls visit(centre, value) for each cell.
template <class Visit>
void forEachCell(const CellBox& box, std::vector<glm::fvec4>& quads, const Visit& visit) {
    const auto side = std::views::iota(0, box.cells.x);
    for (const auto [z, y, x] : std::views::cartesian_product(side, side, side)) {
        visit((glm::dvec3(x, y, z) + 0.5) * box.pitch, quads[box.laneOf({x, y, z}) / 4][x % 4]);
    }
}

} // namespace

PoissonCube::PoissonCube(Device& device, int side) : device_(device), box_(cubeOf(side)), solver_(device, box_, true) {}

void PoissonCube::pose(const std::function<double(glm::dvec3)>& sourceAt) {
    std::vector<glm::fvec4> quads(static_cast<std::size_t>(box_.quadCount()));
    device_.write(solver_.solution(), quads.data());
    double sum = 0;
    forEachCell(box_, quads, [&](glm::dvec3 center, float& value) {
        value = static_cast<float>(box_.scale() * sourceAt(center));
        sum += double{value};
    });
    const double mean = sum / static_cast<double>(box_.count());
    forEachCell(box_, quads, [&](glm::dvec3, float& value) { value = static_cast<float>(double{value} - mean); });
    device_.write(solver_.source(), quads.data());
}

void PoissonCube::poseNoise() {
    std::minstd_rand random(static_cast<unsigned>(box_.cells.x));
    pose([&](glm::dvec3) { return static_cast<double>(random()) / std::minstd_rand::max() - 0.5; });
}

double PoissonCube::manufacturedError() {
    const glm::dvec3 waves = std::numbers::pi * glm::dvec3(1, 2, 3);
    const auto exact = [&](glm::dvec3 point) {
        const glm::dvec3 factors = cos(waves * point);
        return factors.x * factors.y * factors.z;
    };
    pose([&](glm::dvec3 point) { return dot(waves, waves) * exact(point); });
    solve();
    std::vector<glm::fvec4> quads = device_.download(solver_.solution());
    // A closed cube leaves a constant open.
    glm::dvec2 range(HUGE_VAL, -HUGE_VAL);
    forEachCell(box_, quads, [&](glm::dvec3 center, float value) {
        const double error = double{value} - exact(center);
        range = {std::min(range.x, error), std::max(range.y, error)};
    });
    return (range.y - range.x) / 2;
}

} // namespace spindrift
