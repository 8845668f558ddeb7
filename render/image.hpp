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
};

/// Throws if the file cannot be written.
void writePng(const Image& image, const std::filesystem::path& path);

} // namespace spindrift
