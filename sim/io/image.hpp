#pragma once

#include <glm/glm.hpp>

#include <cstdint>
#include <filesystem>
#include <vector>

namespace spindrift {

/// 8-bit sRGB, three bytes a pixel, top row first, unpadded.
struct Image {
    glm::ivec2 size{};
    std::vector<std::uint8_t> pixels;

    /// y counts down from the top row.
    [[nodiscard]] glm::ivec3 at(glm::ivec2 place) const {
        const std::size_t first = 3 * (static_cast<std::size_t>(place.y) * size.x + place.x);
        return {pixels.at(first), pixels.at(first + 1), pixels.at(first + 2)};
    }
};

inline constexpr int largestImageSide = 16384;

/// Any kind of PNG; what is transparent is laid over white. Throws InputError with the reason, but not the path.
Image readPng(const std::filesystem::path& path);

/// Throws if the file cannot be written.
void writePng(const Image& image, const std::filesystem::path& path);

} // namespace spindrift
