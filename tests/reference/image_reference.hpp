// The edge filter as plain two-dimensional convolutions in double precision.
#pragma once

#include <glm/glm.hpp>

#include <array>
#include <cmath>
#include <functional>

namespace spindrift::reference {

using Colors = std::function<glm::dvec3(glm::ivec2)>;

inline glm::dvec3 blurredAt(const Colors& image, glm::ivec2 size, glm::ivec2 at, double sigma) {
    const int reach = static_cast<int>(std::ceil(3 * sigma));
    glm::dvec4 sum(0);
    for (int y = -reach; y <= reach; ++y) {
        for (int x = -reach; x <= reach; ++x) {
            const double weight = reach == 0 ? 1 : std::exp(-(x * x + y * y) / (2 * sigma * sigma));
            sum += weight * glm::dvec4(image(clamp(at + glm::ivec2(x, y), glm::ivec2(0), size - 1)), 1);
        }
    }
    return glm::dvec3(sum) / sum.w;
}

inline glm::dvec3 edgesAt(const Colors& image, glm::ivec2 size, glm::ivec2 at, double sigma) {
    constexpr std::array<std::array<double, 3>, 3> sobel{{{-1, 0, 1}, {-2, 0, 2}, {-1, 0, 1}}};
    glm::dvec3 alongX(0);
    glm::dvec3 alongY(0);
    for (int y = 0; y < 3; ++y) {
        for (int x = 0; x < 3; ++x) {
            const glm::dvec3 color =
                blurredAt(image, size, clamp(at + glm::ivec2(x - 1, y - 1), glm::ivec2(0), size - 1), sigma);
            alongX += sobel.at(y).at(x) * color;
            alongY += sobel.at(x).at(y) * color;
        }
    }
    return min(sqrt(alongX * alongX + alongY * alongY), 255.0);
}

} // namespace spindrift::reference
