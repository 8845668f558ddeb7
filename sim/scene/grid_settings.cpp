// The keys of the solvers that have a grid.
#include "sim/scene/readers.hpp"

namespace spindrift {

FlipSettings readFlip(const Table& root) {
    const Table table = root.child("flip");
    FlipSettings flip;
    flip.cfl = table.optionalNumber("cfl").value_or(flip.cfl);
    flip.tolerance = table.optionalNumber("tolerance").value_or(flip.tolerance);
    flip.memory = table.optionalNumber("memory").value_or(flip.memory);
    return flip;
}

GridSettings readGrid(const Table& root) {
    const Table table = root.child("grid");
    GridSettings grid;
    grid.cfl = table.optionalNumber("cfl").value_or(grid.cfl);
    grid.tolerance = table.optionalNumber("tolerance").value_or(grid.tolerance);
    grid.upwinding = table.optionalNumber("upwinding").value_or(grid.upwinding);
    grid.vorticityConfinement = table.optionalNumber("vorticity_confinement").value_or(0);
    grid.smokeWeight = table.optionalNumber("smoke_weight").value_or(0);
    return grid;
}

LbmSettings readLbm(const Table& root, const Scene& scene) {
    const Table table = root.child("lbm");
    LbmSettings lbm;
    lbm.latticeSpeed = table.optionalNumber("lattice_speed");
    if (const std::optional<double> bits = table.optionalNumber("storage")) {
        if (*bits != 16 && *bits != 32) {
            table.reject("storage", "must be 16 or 32, the bits of a moment");
        }
        lbm.storage = static_cast<int>(*bits);
    }
    lbm.smagorinsky = table.optionalNumber("smagorinsky").value_or(lbm.smagorinsky);
    lbm.tracers = static_cast<int>(table.optionalNumber("tracers").value_or(0));
    lbm.averageFrom = table.optionalNumber("average_from");
    if (lbm.averageFrom >= scene.end) {
        table.reject("average_from", "must be before time.end");
    }
    return lbm;
}

Dose readDose(const Table& table, const Scene& scene) {
    if (scene.solver != "grid") {
        table.rejectAny({"smoke", "temperature"}, forGridOnly);
    }
    return {table.optionalNumber("smoke").value_or(1), table.optionalNumber("temperature").value_or(0)};
}

} // namespace spindrift
