// The keys of the solvers that have a grid.
#include "sim/scene/readers.hpp"

namespace spindrift {

FlipSettings readFlip(const Table& root) {
    const Table table = root.child("flip", "[flip]", {"cfl", "tolerance", "memory"});
    FlipSettings flip;
    flip.cfl = table.optionalNumber("cfl", {0.01, 10}).value_or(flip.cfl);
    flip.tolerance = table.optionalNumber("tolerance", {1e-12, 0.1}).value_or(flip.tolerance);
    flip.memory = table.optionalNumber("memory", {0, 0.9}).value_or(flip.memory);
    return flip;
}

GridSettings readGrid(const Table& root) {
    const Table table =
        root.child("grid", "[grid]", {"cfl", "tolerance", "upwinding", "vorticity_confinement", "smoke_weight"});
    GridSettings grid;
    grid.cfl = table.optionalNumber("cfl", {1e-3, 100}).value_or(grid.cfl);
    grid.tolerance = table.optionalNumber("tolerance", {1e-12, 0.1}).value_or(grid.tolerance);
    grid.upwinding = table.optionalNumber("upwinding", {0, 1}).value_or(grid.upwinding);
    grid.vorticityConfinement = table.optionalNumber("vorticity_confinement", {0, 1}).value_or(0);
    grid.smokeWeight = table.optionalNumber("smoke_weight", {-1, 1}).value_or(0);
    return grid;
}

LbmSettings readLbm(const Table& root, const Scene& scene) {
    const Table table =
        root.child("lbm", "[lbm]", {"lattice_speed", "storage", "smagorinsky", "tracers", "average_from"});
    LbmSettings lbm;
    lbm.latticeSpeed = table.optionalNumber("lattice_speed", {1e-6, 0.5});
    if (const std::optional<double> bits = table.optionalNumber("storage", {-HUGE_VAL, HUGE_VAL})) {
        if (*bits != 16 && *bits != 32) {
            table.reject("storage", "must be 16 or 32, the bits of a moment");
        }
        lbm.storage = static_cast<int>(*bits);
    }
    lbm.smagorinsky = table.optionalNumber("smagorinsky", {0, 1}).value_or(lbm.smagorinsky);
    lbm.tracers = static_cast<int>(table.optionalNumber("tracers", {0, 5e7}).value_or(0));
    lbm.averageFrom = table.optionalNumber("average_from", {0, 1e9});
    if (lbm.averageFrom >= scene.end) {
        table.reject("average_from", "must be before time.end");
    }
    return lbm;
}

Dose readDose(const Table& table, const Scene& scene) {
    if (scene.solver != "grid") {
        table.rejectAny({"smoke", "temperature"}, forGridOnly);
    }
    return {table.optionalNumber("smoke", {0, 1}).value_or(1),
            table.optionalNumber("temperature", temperatureLimits).value_or(0)};
}

} // namespace spindrift
