#pragma once

#include <glm/glm.hpp>

namespace spindrift {

struct Bounds {
    glm::dvec3 low{};
    glm::dvec3 high{};

    [[nodiscard]] glm::dvec3 size() const { return high - low; }
    [[nodiscard]] glm::dvec3 center() const { return 0.5 * (low + high); }
    [[nodiscard]] Bounds grown(double margin) const { return {low - margin, high + margin}; }
    [[nodiscard]] Bounds clippedTo(const Bounds& other) const { return {max(low, other.low), min(high, other.high)}; }
    [[nodiscard]] Bounds joinedTo(const Bounds& other) const { return {min(low, other.low), max(high, other.high)}; }
    [[nodiscard]] bool contains(glm::dvec3 point) const { return touches({point, point}); }

    [[nodiscard]] bool touches(const Bounds& other) const {
        return all(lessThanEqual(low, other.high)) && all(lessThanEqual(other.low, high));
    }
};

/// Of two that are as long, the later.
inline int longestAxis(glm::dvec3 size) {
    const int axis = size.x > size.y ? 0 : 1;
    return size[axis] > size.z ? axis : 2;
}

} // namespace spindrift
