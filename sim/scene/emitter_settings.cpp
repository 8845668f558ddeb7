#include "sim/geometry/section.hpp"
#include "sim/scene/readers.hpp"

#include <fmt/format.h>

namespace spindrift {

void readEmittersAndDrains(const Table& root, Scene& scene) {
    constexpr std::size_t mostEmitters = 64;
    for (const Table& table : root.children("emitter")) {
        Emitter emitter{readRegion(table, scene),
                        flattened(table.vector("velocity"), scene.domain),
                        table.optionalNumber("start").value_or(0),
                        table.optionalNumber("stop").value_or(1e9),
                        0,
                        table.where(),
                        readDose(table, scene)};
        if (!(length(emitter.velocity) > 0 && length(emitter.velocity) < 1e5)) {
            table.reject("velocity", "must not be zero, and must be under 100,000 m/s");
        }
        if (emitter.stop <= emitter.start) {
            table.reject("stop", R"(must be later than "start")");
        }
        emitter.section = Section(emitter.shape, normalize(emitter.velocity), scene.domain.flat).area();
        if (!(emitter.section > 0)) {
            table.reject("velocity", "runs along the emitter's plane, so nothing would flow");
        }
        scene.emitters.push_back(emitter);
        if (scene.emitters.size() > mostEmitters) {
            table.reject(fmt::format("is one more than the {} that a scene may have", mostEmitters));
        }
    }
    for (const Table& table : root.children("drain")) {
        scene.drains.push_back(readRegion(table, scene));
    }
}

} // namespace spindrift
