// The tables of kernels/liquid/nozzles.glsl, measured from the domain's centre.
#pragma once

#include "sim/scene/scene.hpp"

namespace spindrift {

class Nozzles {
public:
    /// `spacing` is that of the particles. Throws InputError.
    Nozzles(const Scene& scene, double spacing, double secondsPerTick);

    /// The most particles that can be emitted in so many steps.
    [[nodiscard]] double mostBirthsIn(double steps) const;

    /// One of those in an emitter's header.
    [[nodiscard]] int entry(int emitter, int which) const;

    std::vector<glm::dvec4> shapes;
    std::vector<int> index;
    std::vector<glm::ivec4> valves;

private:
    void add(const Scene& scene, const Emitter& emitter, double spacing, double secondsPerTick);
};

} // namespace spindrift
