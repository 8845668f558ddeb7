#include "sim/scene/readers.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace spindrift {
namespace {

constexpr int mostMovingSolids = 64;

Inside readInside(const Table& table) {
    if (!table.has("inside")) {
        return Inside::Auto;
    }
    if (table.choice("inside") == "solid") {
        return Inside::Solid;
    }
    if (!table.has("mesh")) {
        table.reject("inside", R"(can be "fluid" only for a mesh)");
    }
    return Inside::Fluid;
}

void readMovement(const Table& table, const Scene& scene, Solid& solid) {
    const bool flat = scene.domain.flat;
    solid.density = table.optionalNumber("density");
    solid.motion = readMotion(table, scene, boundsOf(solid.shape, flat).center());
    if (!solid.moves()) {
        return;
    }
    if (scene.domain.period() != glm::dvec3(0)) {
        table.rejectAny({"motion", "density"}, "cannot be used with periodic faces, where solids must stand still");
    }
    solid.mass = massPropertiesOf(solid.shape, flat);
    if (solid.density && solid.motion) {
        table.reject("density", R"(makes a free body, which cannot also have a "motion")");
    }
    if (solid.density && !(solid.mass.volume > 0)) {
        table.reject("density", R"(needs a shape with a volume; inside = "solid" closes an open mesh)");
    }
    if (solid.motion) {
        const Pose first = Motion(*solid.motion, {}, flat).at(0);
        if (!std::isfinite(length(first(solid.mass.center)))) {
            table.reject("motion", "is not a number at t = 0");
        }
        if (first.shift != glm::dvec3(0) || first.rotation != Pose().rotation) {
            solid.shape.pose = first;
        }
    }
}

} // namespace

std::string claimName(const Table& table, const std::string& name, std::set<std::string>& taken) {
    if (!taken.insert(name).second) {
        table.reject("name", fmt::format(R"(is "{}", which is already in use)", name));
    }
    return name;
}

void readSolids(const Table& root, Scene& scene) {
    std::set<std::string> names;
    for (const Table& table : root.children("solid")) {
        if (scene.fillsDomain()) {
            table.rejectAny({"density"}, "makes a free body, which is for the sph and flip solvers");
        } else if (!scene.hasFluid()) {
            table.rejectAny({"mesh", "motion", "density"},
                            "is for a fluid; the particles solver's solids are fixed boxes, spheres and cylinders");
        }
        Solid solid{table.has("name") ? claimName(table, table.text("name"), names)
                                      : fmt::format("solid {}", scene.solids.size()),
                    readShape(table, scene, readInside(table)), readSurface(table, "surface", scene)};
        if (scene.solver == "lbm" && solid.surface == Surface::Slip) {
            table.reject("surface", R"(cannot be "slip" under the lbm solver; the domain's faces can)");
        }
        readMovement(table, scene, solid);
        if (!solid.moves()) {
            requireInDomain(table, solid.shape, scene.domain);
        }
        scene.solids.push_back(solid);
        if (std::ranges::count_if(scene.solids, &Solid::moves) > mostMovingSolids) {
            table.reject(fmt::format("is one more than the {} solids that may move", mostMovingSolids));
        }
    }
}

double leastSpacingsInPeriod(const Scene& scene) {
    return scene.fillsDomain() ? 0 : 2.2 * scene.sph.support;
}

void addPeriodicImages(const Table& root, Scene& scene) {
    const double support = scene.sph.support * scene.domain.spacing;
    const Bounds near = scene.domain.bounds.grown(2 * support);
    for (int axis = 0; axis < 3; ++axis) {
        const double period = scene.domain.period()[axis];
        if (const double least = leastSpacingsInPeriod(scene); period > 0 && period < least * scene.domain.spacing) {
            root.reject(
                fmt::format("has periodic faces {:g} m apart along {}; they need {:g} spacings, which is {:g} m",
                            period, "xyz"[axis], least, least * scene.domain.spacing));
        }
        for (const Solid& solid : period > 0 ? scene.solids : std::vector<Solid>()) {
            const Bounds bounds = boundsOf(solid.shape);
            for (const double shift : {-period, period}) {
                Solid image = solid;
                image.isImage = true;
                image.shape.pose = solid.shape.pose.value_or(Pose());
                image.shape.pose->shift[axis] += shift;
                if (boundsOf(image.shape).touches(near) &&
                    (bounds.low[axis] > near.low[axis] || bounds.high[axis] < near.high[axis])) {
                    scene.solids.push_back(image);
                }
            }
        }
    }
}

} // namespace spindrift
