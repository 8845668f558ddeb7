#pragma once

#include "sim/scene/scene.hpp"

namespace spindrift {

/// A scene's text for physicsDifference(), in which a hash of each mesh, table and image stands for its path. Throws
/// InputError.
std::string fingerprintOf(const Scene& scene);

/// The same as physicsDifference(), for some keys such as "time.fps".
std::string differenceIn(const std::vector<std::string>& keys, std::string_view before, std::string_view now);

} // namespace spindrift
