#pragma once

#include "sim/scene/scene.hpp"

namespace spindrift {

/// What to ask first when a fluid that fills the domain runs away. It ends in a space, or is empty.
inline std::string likelyCauseOfRunaway(const Scene& scene) {
    return std::ranges::any_of(scene.solids, &Solid::moves) ? "Does a moving solid squeeze fluid that has no way out? "
                                                            : "";
}

} // namespace spindrift
