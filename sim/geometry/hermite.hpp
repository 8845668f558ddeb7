#pragma once

#include <glm/glm.hpp>

namespace spindrift {

/// The cubic between two values, with slopes that are per whole span, at a share of that.
template <class Value>
Value hermite(Value from, Value fromSlope, Value to, Value toSlope, double share) {
    return glm::mix(from, to, glm::smoothstep(0.0, 1.0, share)) +
           share * (1 - share) * glm::mix(fromSlope, -toSlope, share);
}

} // namespace spindrift
