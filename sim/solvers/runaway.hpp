#pragma once

#include "sim/scene/scene.hpp"

#include <fmt/format.h>

namespace spindrift {

/// How the message of a BlowUp begins.
inline std::string blownUpAt(const Scene& scene, std::int64_t step, double time) {
    return fmt::format("{}: the simulation blew up at step {} (t = {:.6g} s)", scene.name, step, time);
}

/// What to ask first when a fluid that fills the domain runs away. It ends in a space, or is empty.
inline std::string likelyCauseOfRunaway(const Scene& scene) {
    return std::ranges::any_of(scene.solids, &Solid::moves) ? "Does a moving solid squeeze fluid that has no way out? "
                                                            : "";
}

} // namespace spindrift
