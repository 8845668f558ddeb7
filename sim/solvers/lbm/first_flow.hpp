// The flow at time 0. A lattice that began with a given velocity alone would ring with sound, so the grid solver makes
// that incompressible and finds its pressure.
#pragma once

#include "sim/solvers/lbm/context.hpp"

namespace spindrift {

class FirstFlow {
public:
    /// Both throw as the grid solver does, and leave nothing on the device.
    FirstFlow(const Lattice& lattice, Device& device);
    void solve();

    /// While it solves.
    [[nodiscard]] std::size_t deviceBytes() const { return solver_ ? solver_->plan().deviceBytes : 0; }

    /// Writes the newest moments of the rank's own cells.
    template <class real>
    void write(LbmContext<real>& context) const;

    glm::ivec3 cells{1};
    glm::dvec3 pitch{1};
    std::vector<glm::dvec4> corrections{glm::dvec4(0)}; ///< see kernels/lbm/start.glsl
    double topSpeed = 0;
    double topPressure = 0; ///< over the density

private:
    Scene scene_;
    bool isCoarser_;
    std::unique_ptr<Solver> solver_;
};

} // namespace spindrift
