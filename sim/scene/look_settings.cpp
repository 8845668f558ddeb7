// How a scene is drawn: [camera] and [look].
#include "sim/scene/readers.hpp"

#include <map>

namespace spindrift {
namespace {

bool hasSmoke(const Scene& scene) {
    return scene.solver == "grid" && (!scene.fills.empty() || !scene.emitters.empty());
}

Words stylesFor(const Scene& scene) {
    const bool flat = scene.domain.flat;
    if (scene.solver == "procedural") {
        return {"surface", "wireframe", "points"};
    }
    if (!scene.fillsDomain()) {
        return scene.isLiquid() && !flat ? Words{"water", "spheres", "glow", "surface", "wireframe"}
                                         : Words{"spheres", "glow"};
    }
    Words styles =
        flat ? Words{"slice", "streamlines"} : Words{"slice", "volume", "surface", "wireframe", "streamlines"};
    if (scene.lbm.tracers > 0) {
        styles.append_range(Words{"spheres", "glow"});
    }
    return styles;
}

std::string_view usualStyle(const Table& table, const Scene& scene) {
    if ((scene.solver == "particles" && !scene.particles.collide()) || (scene.lbm.tracers > 0 && !table.has("field"))) {
        return "glow";
    }
    return hasSmoke(scene) && !scene.domain.flat ? "volume" : stylesFor(scene)[0];
}

void readStyle(const Table& table, Scene& scene) {
    const std::map<std::string, Style> named{
        {"spheres", Style::Spheres},     {"glow", Style::Glow},       {"points", Style::Points},
        {"wireframe", Style::Wireframe}, {"surface", Style::Surface}, {"water", Style::Water},
        {"slice", Style::Slice},         {"volume", Style::Volume},   {"streamlines", Style::Streamlines}};
    const Words styles = stylesFor(scene);
    scene.styles.assign(styles.begin(), styles.end());
    scene.styleName = table.has("style") ? table.choice("style", styles) : usualStyle(table, scene);
    scene.style = named.at(scene.styleName);
    if (table.has("colors")) {
        const Words& palettes = table.wordsOf("colors");
        scene.palette = static_cast<Palette>(std::ranges::find(palettes, table.choice("colors")) - palettes.begin());
    }
    scene.hasLegend = !table.has("legend") || table.flag("legend");
}

void readField(const Table& table, Scene& scene, bool isSurface) {
    const std::map<std::string, Quantity> quantities{
        {"smoke", Quantity::Smoke},         {"temperature", Quantity::Temperature}, {"speed", Quantity::Velocity},
        {"vorticity", Quantity::Vorticity}, {"mean_speed", Quantity::Velocity},     {"vortices", Quantity::Vortices}};
    const bool isGrid = scene.solver == "grid";
    Words fields =
        isGrid ? Words{"smoke", "temperature", "speed", "vorticity"} : Words{"speed", "vorticity", "mean_speed"};
    std::string field = isGrid && scene.hasScalars() ? "temperature" : "speed";
    if (isSurface) {
        field = fields.emplace_back("vortices");
    }
    if (table.has("field") || hasSmoke(scene)) {
        field = table.has("field") ? table.choice("field", fields) : "smoke";
    }
    scene.fieldLook.quantity = quantities.at(field);
    scene.fieldLook.averaged = field == "mean_speed";
    if (scene.fieldLook.averaged && !scene.lbm.averageFrom) {
        table.reject("field", needsAverages);
    }
}

void readFieldLook(const Table& table, Scene& scene) {
    const bool isSurface = scene.style == Style::Surface || scene.style == Style::Wireframe;
    FieldLook& look = scene.fieldLook;
    if (isSurface || scene.style == Style::Slice || scene.style == Style::Volume) {
        readField(table, scene, isSurface);
    } else {
        table.rejectAny({"field"},
                        "is for a slice, a volume or a surface; tracers and streamlines are coloured by speed");
        look.quantity = Quantity::Velocity;
    }
    const bool colorsField = scene.style == Style::Slice || scene.style == Style::Volume;
    (colorsField ? look.top : scene.colorSpeed) = table.optionalNumber("max");
    if (!isSurface) {
        table.rejectAny({"level"}, R"(places a surface; it needs style = "surface" or "wireframe")");
    }
    look.level = table.optionalNumber("level");
    if (scene.style != Style::Slice || scene.domain.flat) {
        table.rejectAny({"across", "at"}, R"(places a slice; it needs style = "slice", and three dimensions)");
    }
    if (table.has("across")) {
        look.sliceAxis = table.choice("across")[0] - 'x';
    }
    const Bounds& bounds = scene.domain.bounds;
    look.sliceAt = table.optionalNumber("at", Limits{bounds.low[look.sliceAxis], bounds.high[look.sliceAxis]})
                       .value_or(bounds.center()[look.sliceAxis]);
}

void requireApart(const Table& table, std::optional<glm::dvec3> position, glm::dvec3 target) {
    if (position == target) {
        table.reject("position", "is the very point that the camera looks at");
    }
}

} // namespace

void readCamera(const Table& root, Scene& scene) {
    const Table table = root.child("camera");
    CameraSettings& camera = scene.camera;
    camera.position = table.optionalVector("position");
    camera.target = table.optionalVector("target");
    camera.fieldOfView = table.optionalNumber("fov").value_or(camera.fieldOfView);
    camera.orbit = table.optionalNumber("orbit").value_or(0);
    const glm::dvec3 target = camera.target.value_or(scene.domain.bounds.center());
    requireApart(table, camera.position, target);
    for (const Table& key : table.children("key")) {
        table.rejectAny({"position", "orbit"}, "cannot be used with [[camera.key]], which places the camera");
        const CameraKey read{key.number("time"), key.vector("position"), key.optionalVector("target").value_or(target)};
        requireApart(key, read.position, read.target);
        if (!camera.keys.empty() && read.time <= camera.keys.back().time) {
            key.reject("time", "must be later than that of the key before");
        }
        camera.keys.push_back(read);
    }
}

void readLook(const Table& root, Scene& scene) {
    const Table table = root.child("look");
    if (scene.fillsDomain()) {
        table.rejectAny({"max_speed"}, R"(is for particles; a field has "max")");
    } else {
        table.rejectAny({"field", "max", "level", "across", "at"}, R"(is for a field; particles have "max_speed")");
    }
    readStyle(table, scene);
    if (scene.fillsDomain()) {
        readFieldLook(table, scene);
        return;
    }
    if (scene.solver == "procedural") {
        table.rejectAny({"max_speed"}, "means nothing to the wave, which is coloured by height");
    }
    scene.colorSpeed = table.optionalNumber("max_speed");
}

} // namespace spindrift
