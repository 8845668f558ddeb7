#pragma once

#include <vector>

namespace spindrift {

/// The table of kernels/draw/cases.glsl, worked out from the cube's faces.
std::vector<int> cubeCases();

} // namespace spindrift
