#pragma once

#include "sim/solvers/sph/context.hpp"

namespace spindrift {

/// Fills `rates` with all that the sorted particles do to each other. It uses `moves` as scratch.
template <class real>
void sumPairs(SphContext<real>& context);

} // namespace spindrift
