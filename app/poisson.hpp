// Poisson's equation in a closed unit cube, for validation and benchmarks of the pressure solver alone.
#pragma once

#include "sim/solvers/pressure/pressure_solver.hpp"

namespace spindrift {

class PoissonCube {
public:
    PoissonCube(Device& device, int side);

    /// Loads white noise of zero mean, and a guess of zero.
    void poseNoise();
    Convergence solve() { return solver_.solve({}); }
    /// The largest error in a solution that is known.
    double manufacturedError();

private:
    /// `sourceAt` takes a cell's centre.
    void pose(const std::function<double(glm::dvec3)>& sourceAt);

    Device& device_;
    CellBox box_;
    PressureSolver<float> solver_;
};

} // namespace spindrift
