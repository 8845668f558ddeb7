#include "sim/solvers/pressure/pressure_solver.hpp"
#include "tests/reference/grid_reference.hpp"
#include "tests/support/backends.hpp"

#include <numeric>
#include <random>

namespace spindrift::test {
namespace {

using reference::Numbers;

struct Problem {
    CellBox box;
    reference::Matrix matrix;
    bool isEmptyBox = true;
};

/// Its cells are a metre wide, and its faces along each axis alike.
Problem emptyBox(glm::ivec3 cells, std::array<Surface, 3> faces) {
    Domain domain;
    domain.bounds.high = cells;
    domain.spacing = 1;
    domain.flat = cells.y == 1;
    domain.faces = {faces[0], faces[0], faces[1], faces[1], faces[2], faces[2]};
    Problem problem{CellBox(domain), {}};
    const reference::Torus torus{cells};
    for (int index = 0; index < torus.size(); ++index) {
        const glm::ivec3 at = torus.placeOf(index);
        glm::dvec4& row = problem.matrix.emplace_back(0);
        for (int axis = 0; axis < 3; ++axis) {
            row[axis] = at[axis] > 0 || faces.at(axis) == Surface::Periodic ? 1 : 0;
            row.w += faces.at(axis) == Surface::Open && (at[axis] == 0 || at[axis] == cells[axis] - 1) ? 2 : 0;
        }
    }
    return problem;
}

/// Liquid under a wavy surface, which cuts the way between two cells' centres, around a ball.
Problem pool() {
    Problem problem = emptyBox({37, 22, 30}, {Surface::Slip, Surface::Slip, Surface::Slip});
    problem.isEmptyBox = false;
    const reference::Torus torus{problem.box.cells};
    const auto depthOf = [&](int index) {
        const glm::dvec3 at = torus.placeOf(index);
        return 17 + 6 * std::sin(0.2 * at.x) * std::cos(0.15 * at.y) - at.z + 0.01;
    };
    for (int index = 0; index < torus.size(); ++index) {
        for (int axis = 0; axis < 3; ++axis) {
            const int before = torus.moved(index, axis, -1);
            const glm::dvec3 face = glm::dvec3(torus.placeOf(index)) - 0.5 * glm::dmat3(1)[axis];
            const double open = problem.matrix[index][axis] * std::clamp(distance(face, {15, 11, 12}) - 6, 0.0, 1.0);
            const auto [dry, wet] = std::ranges::minmax({index, before}, {}, depthOf);
            problem.matrix[index][axis] = depthOf(dry) > 0 ? open : 0;
            if (depthOf(dry) <= 0 && depthOf(wet) > 0) {
                problem.matrix[wet].w += open * (depthOf(wet) - depthOf(dry)) / depthOf(wet);
            }
        }
    }
    return problem;
}

double normOf(const Numbers& values) {
    return std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 0.0));
}

class Pressure : public OnBackend {
protected:
    /// Solves for the source that a random solution has.
    template <class real>
    Convergence solveAs(const Problem& problem, const Tolerance& tolerance) {
        const reference::Torus torus{problem.box.cells};
        std::mt19937 random(static_cast<unsigned>(torus.size()));
        Numbers exact(problem.matrix.size());
        std::ranges::generate(exact, [&] { return std::uniform_real_distribution(-1.0, 1.0)(random); });
        const Numbers source = times(torus, problem.matrix, exact);

        PressureSolver<real> solver(device(), problem.box, problem.isEmptyBox);
        std::vector<glm::vec<4, real>> quads(static_cast<std::size_t>(problem.box.quadCount()));
        const auto valueOf = [&](int index) -> real& {
            return quads[problem.box.laneOf(torus.placeOf(index)) / 4][torus.placeOf(index).x % 4];
        };
        const auto write = [&](RawBuffer& buffer, const auto& valueAt) {
            for (int index = 0; index < torus.size(); ++index) {
                valueOf(index) = real(valueAt(index));
            }
            device().write(buffer, quads.data());
        };
        if (auto& [x, y, z, anchors] = solver.matrix(); !problem.isEmptyBox) {
            for (int part = 0; RawBuffer* buffer : {&x, &y, &z, &anchors}) {
                write(*buffer, [&](int index) { return problem.matrix[index][part]; });
                ++part;
            }
            solver.prepare();
        }
        write(solver.source(), [&](int index) { return source[index] + excess; });
        const Convergence result = solver.solve(tolerance);

        quads = device().download(solver.solution());
        Numbers error = exact;
        for (int index = 0; index < torus.size(); ++index) {
            error[index] -= static_cast<double>(valueOf(index));
        }
        trueReduction = normOf(times(torus, problem.matrix, error)) / normOf(source);
        return result;
    }

    Convergence solve(const Problem& problem, const Tolerance& tolerance = {}) {
        return isDouble() ? solveAs<double>(problem, tolerance) : solveAs<float>(problem, tolerance);
    }

    void expectSolved(const Problem& problem, int mostIterations) {
        const Convergence result = solve(problem);
        EXPECT_TRUE(result.reached);
        EXPECT_LE(result.iterations, mostIterations);
        EXPECT_LT(trueReduction, isDouble() ? 1e-6 : 2e-6);
    }

    double excess = 0; ///< in each cell's source
    double trueReduction = 0;
};

TEST_P(Pressure, IsSolvedInBoxesOfAnySizeWithAnyFaces) {
    using enum Surface;
    expectSolved(emptyBox({32, 32, 32}, {Slip, Slip, Slip}), 12);
    expectSolved(emptyBox({13, 7, 29}, {Periodic, Periodic, Periodic}), 12);
    expectSolved(emptyBox({2, 2, 2}, {Periodic, Slip, Open}), 12);
    expectSolved(emptyBox({6, 31, 11}, {Periodic, Open, Slip}), 12);
    expectSolved(emptyBox({1003, 3, 5}, {Open, Slip, Slip}), 12);
    expectSolved(emptyBox({211, 1, 97}, {Slip, Slip, Open}), 12);
}

TEST_P(Pressure, IsSolvedInAClosedBoxThoughItsSourceIsALittleOutOfBalance) {
    excess = 1e-7;
    expectSolved(emptyBox({400, 1, 300}, {Surface::Slip, Surface::Slip, Surface::Slip}), 12);
}

TEST_P(Pressure, IsSolvedUnderASurfaceAndAroundASolid) {
    expectSolved(pool(), 25);
}

TEST_P(Pressure, SaysWhenItFallsShort) {
    const Convergence result = solve(pool(), {.mostIterations = 2});
    EXPECT_FALSE(result.reached);
    EXPECT_NEAR(result.reduction / trueReduction, 1, 0.01);
}

RUN_ON(Pressure, allModes());

} // namespace
} // namespace spindrift::test
