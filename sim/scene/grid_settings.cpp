// The keys of the solvers that have a grid.
#include "sim/scene/readers.hpp"

#include <map>

namespace spindrift {
namespace {

bool hasSmoke(const Scene& scene) {
    return scene.solver == "grid" && (!scene.fills.empty() || !scene.emitters.empty());
}

void readField(const Table& table, Scene& scene) {
    const std::map<std::string, Quantity> quantities{{"smoke", Quantity::Smoke},
                                                     {"temperature", Quantity::Temperature},
                                                     {"speed", Quantity::Velocity},
                                                     {"vorticity", Quantity::Vorticity},
                                                     {"mean_speed", Quantity::Velocity}};
    const bool isGrid = scene.solver == "grid";
    FieldLook& look = scene.fieldLook;
    if (!hasSmoke(scene)) {
        look.quantity = isGrid && scene.hasScalars() ? Quantity::Temperature : Quantity::Velocity;
    }
    if (table.has("field")) {
        const std::string field = table.choice("field", isGrid ? Words{"smoke", "temperature", "speed", "vorticity"}
                                                               : Words{"speed", "vorticity", "mean_speed"});
        look.quantity = quantities.at(field);
        look.averaged = field == "mean_speed";
    }
    if (look.averaged && !scene.lbm.averageFrom) {
        table.reject("field", needsAverages);
    }
}

Style readFieldStyle(const Table& table, const Scene& scene) {
    const std::map<std::string, Style> named{
        {"slice", Style::Slice}, {"volume", Style::Volume}, {"spheres", Style::Spheres}, {"glow", Style::Glow}};
    const bool flat = scene.domain.flat;
    Words styles = flat ? Words{"slice"} : Words{"volume", "slice"};
    if (scene.lbm.tracers > 0) {
        styles.append_range(Words{"spheres", "glow"});
    }
    if (table.has("style")) {
        return named.at(table.choice("style", styles));
    }
    if (scene.lbm.tracers > 0 && !table.has("field")) {
        return Style::Glow;
    }
    return flat || !hasSmoke(scene) ? Style::Slice : Style::Volume;
}

} // namespace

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

void readFieldLook(const Table& root, Scene& scene) {
    const Table table = root.child("look", "[look]", {"style", "field", "max", "across", "at"});
    const bool flat = scene.domain.flat;
    FieldLook& look = scene.fieldLook;
    readField(table, scene);
    look.top = table.optionalNumber("max", {1e-12, 1e12});
    scene.style = readFieldStyle(table, scene);
    if (scene.style == Style::Spheres || scene.style == Style::Glow) {
        table.rejectAny({"field"}, "is for a slice or a volume; tracers are coloured by speed");
        scene.colorSpeed = look.top;
    }
    if (scene.style != Style::Slice || flat) {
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
