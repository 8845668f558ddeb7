// The tables of kernels/sph/nozzles.glsl, measured from the domain's centre.
#pragma once

#include "sim/scene/scene.hpp"

namespace spindrift {

class Nozzles {
public:
    /// Throws InputError.
    Nozzles(const Scene& scene, double secondsPerTick);

    /// The most particles that can be emitted in so many steps.
    [[nodiscard]] double mostBirthsIn(double steps) const;

    std::vector<glm::dvec4> shapes;
    std::vector<int> index;
    std::vector<glm::ivec4> valves;

private:
    void add(const Scene& scene, const Emitter& emitter, double secondsPerTick);
};

} // namespace spindrift
