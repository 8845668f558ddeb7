#pragma once

#include "sim/scene/scene.hpp"

namespace spindrift {

/// A scene's text for physicsDifference(), in which a hash of each mesh, table and image stands for its path. Throws
/// InputError.
std::string fingerprintOf(const Scene& scene);

} // namespace spindrift
