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
    [[nodiscard]] bool contains(glm::dvec3 point) const { return touches({point, point}); }

    [[nodiscard]] bool touches(const Bounds& other) const {
        return all(lessThanEqual(low, other.high)) && all(lessThanEqual(other.low, high));
    }
};

} // namespace spindrift
