#include "sim/solvers/solver.hpp"

#include "sim/solvers/flip/flip_solver.hpp"
#include "sim/solvers/grid/grid_solver.hpp"
#include "sim/solvers/lbm/lbm_solver.hpp"
#include "sim/solvers/particles/particle_solver.hpp"
#include "sim/solvers/procedural/procedural_solver.hpp"
#include "sim/solvers/sph/sph_solver.hpp"

namespace spindrift {

std::unique_ptr<Solver> makeSolver(const Scene& scene, Device& device) {
    using Factory = std::unique_ptr<Solver> (*)(const Scene&, Device&);
    static const std::map<std::string, Factory> factories{
        {"sph", makeSphSolver}, {"flip", makeFlipSolver},          {"grid", makeGridSolver},
        {"lbm", makeLbmSolver}, {"particles", makeParticleSolver}, {"procedural", makeProceduralSolver}};
    return factories.at(scene.solver)(scene, device);
}

} // namespace spindrift
