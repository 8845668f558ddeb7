// The keys of the solvers that have a grid.
#include "sim/scene/readers.hpp"

#include <map>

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

Dose readDose(const Table& table, const Scene& scene) {
    if (!scene.fillsDomain()) {
        table.rejectAny({"smoke", "temperature"}, forGridOnly);
    }
    return {table.optionalNumber("smoke", {0, 1}).value_or(1),
            table.optionalNumber("temperature", temperatureLimits).value_or(0)};
}

void readFieldLook(const Table& root, Scene& scene) {
    const Table table = root.child("look", "[look]", {"style", "field", "max", "across", "at"});
    const std::map<std::string, Quantity> quantities{{"smoke", Quantity::Smoke},
                                                     {"temperature", Quantity::Temperature},
                                                     {"speed", Quantity::Velocity},
                                                     {"vorticity", Quantity::Vorticity}};
    const bool hasSmoke = !scene.fills.empty() || !scene.emitters.empty();
    FieldLook& look = scene.fieldLook;
    if (!hasSmoke) {
        look.quantity = scene.hasScalars() ? Quantity::Temperature : Quantity::Velocity;
    }
    if (table.has("field")) {
        look.quantity = quantities.at(table.choice("field", {"smoke", "temperature", "speed", "vorticity"}));
    }
    look.top = table.optionalNumber("max", {1e-12, 1e12});
    const bool flat = scene.domain.flat;
    const bool isSlice = table.has("style")
                             ? table.choice("style", flat ? Words{"slice"} : Words{"volume", "slice"}) == "slice"
                             : flat || !hasSmoke;
    scene.style = isSlice ? Style::Slice : Style::Volume;
    if (!isSlice || flat) {
        table.rejectAny({"across", "at"}, R"(places a slice; it needs style = "slice", and three dimensions)");
    }
    if (table.has("across")) {
        look.sliceAxis = table.choice("across", {"x", "y", "z"})[0] - 'x';
    }
    const Bounds& bounds = scene.domain.bounds;
    look.sliceAt = table.optionalNumber("at", {bounds.low[look.sliceAxis], bounds.high[look.sliceAxis]})
                       .value_or(bounds.center()[look.sliceAxis]);
}

} // namespace spindrift
