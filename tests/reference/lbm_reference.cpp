#include "tests/reference/lbm_reference.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace spindrift::reference {
namespace {

using Vector = PopulationBox::Vector;
using Flow = PopulationBox::Flow;
using Tensor = std::array<Vector, 3>;

/// Opposites lie equally far from the middle.
const std::vector<std::array<int, 3>> velocities = [] {
    std::vector<std::array<int, 3>> all;
    for (int code = 0; code < 27; ++code) {
        const std::array<int, 3> c{code % 3 - 1, code / 3 % 3 - 1, code / 9 - 1};
        if (c[0] * c[1] * c[2] == 0) {
            all.push_back(c);
        }
    }
    return all;
}();

double weightOf(const std::array<int, 3>& c) {
    return std::array{1 / 3.0, 1 / 18.0, 1 / 36.0}.at(c[0] * c[0] + c[1] * c[1] + c[2] * c[2]);
}

double hermite(const std::array<int, 3>& c, int a, int b) {
    return c[a] * c[b] - (a == b ? 1 / 3.0 : 0);
}

/// The third order is in the six combinations that D3Q19 holds, which are orthogonal.
double population(const std::array<int, 3>& c, const Flow& flow, const Tensor& stress) {
    const Vector& u = flow.velocity;
    const auto third = [&](int a, int b) { return u[a] * (u[b] * u[b] + stress[b][b]) + 2 * u[b] * stress[a][b]; };
    double sum = 1 + flow.density;
    for (int a = 0; a < 3; ++a) {
        sum += 3 * c[a] * u[a];
        for (int b = 0; b < 3; ++b) {
            sum += 4.5 * hermite(c, a, b) * (u[a] * u[b] + stress[a][b]);
        }
        const int b = (a + 1) % 3;
        const int d = (a + 2) % 3;
        sum += 13.5 * c[a] * (hermite(c, b, b) + hermite(c, d, d)) * (third(a, b) + third(a, d));
        sum += 4.5 * c[a] * (hermite(c, b, b) - hermite(c, d, d)) * (third(a, b) - third(a, d));
    }
    return weightOf(c) * sum;
}

Flow flowOf(const std::array<double, 19>& populations) {
    Flow flow{-1};
    for (int i = 0; i < 19; ++i) {
        flow.density += populations[i];
        for (int a = 0; a < 3; ++a) {
            flow.velocity[a] += velocities[i][a] * populations[i];
        }
    }
    return flow;
}

std::array<double, 19> populationsOf(const Flow& flow, const Tensor& stress) {
    std::array<double, 19> populations{};
    std::ranges::transform(velocities, populations.begin(), [&](const auto& c) { return population(c, flow, stress); });
    return populations;
}

} // namespace

void PopulationBox::start(const std::vector<Flow>& flows) {
    for (const Flow& flow : flows) {
        cells_.push_back(populationsOf(flow, {}));
    }
}

PopulationBox::Flow PopulationBox::flowIn(int cell) const {
    return flowOf(cells_[cell]);
}

double PopulationBox::arriving(std::array<int, 3> cell, int direction) const {
    const std::array<int, 3>& c = velocities[direction];
    const auto at = [&](int shift) -> const Populations& {
        const auto along = [&](int a) { return (cell[a] + shift * c[a] + size[a]) % size[a]; };
        return cells_[along(0) + size[0] * (along(1) + size[1] * along(2))];
    };
    if (const int from = cell[2] - c[2]; plateDepth < 0 || (from >= 0 && from < size[2])) {
        return at(-1)[direction];
    }
    const double q = c[2] > 0 ? plateDepth : 1 - plateDepth;
    const int toward = 18 - direction;
    return q < 0.5 ? 2 * q * at(0)[toward] + (1 - 2 * q) * at(1)[toward]
                   : (at(0)[toward] + (2 * q - 1) * at(0)[direction]) / (2 * q);
}

PopulationBox::Populations PopulationBox::collided(const Populations& populations) const {
    const Flow flow = flowOf(populations);
    const Populations equilibrium = populationsOf(flow, {});
    Tensor stress{};
    for (int entry = 0; entry < 9 * 19; ++entry) {
        const int i = entry / 9;
        const std::array<int, 3>& c = velocities[i];
        const int a = entry % 3;
        const int b = entry / 3 % 3;
        const double mean = a == b ? (c[0] * c[0] + c[1] * c[1] + c[2] * c[2]) / 3.0 : 0;
        stress[a][b] += (c[a] * c[b] - mean) * (populations[i] - equilibrium[i]);
    }
    double squares = 0;
    for (const Vector& row : stress) {
        squares = std::inner_product(row.begin(), row.end(), row.begin(), squares);
    }
    // The strain rate that the stress stands for depends on the relaxation time, and that on the strain rate.
    double low = 0.5;
    double high = 10;
    for (int halving = 0; halving < 60; ++halving) {
        const double time = (low + high) / 2;
        const double strain = 1.5 * std::sqrt(2 * squares) / time;
        (0.5 + 3 * std::max(viscosity, smagorinsky * smagorinsky * (strain - resolvedStrain)) > time ? low : high) =
            time;
    }
    for (Vector& row : stress) {
        std::ranges::transform(row, row.begin(), [&](double value) { return value * (1 - 1 / low); });
    }
    return populationsOf(flow, stress);
}

void PopulationBox::step() {
    std::vector<Populations> next;
    next.reserve(cells_.size());
    for (int cell = 0; cell < std::ssize(cells_); ++cell) {
        Populations streamed{};
        for (int i = 0; i < 19; ++i) {
            streamed[i] = arriving({cell % size[0], cell / size[0] % size[1], cell / (size[0] * size[1])}, i);
        }
        next.push_back(collided(streamed));
    }
    cells_ = std::move(next);
}

} // namespace spindrift::reference
