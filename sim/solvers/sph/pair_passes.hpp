#pragma once

#include "sim/solvers/sph/context.hpp"

namespace spindrift {

/// Fills `rates` with all that the sorted particles do to each other. Surface tension uses `moves` as scratch,
/// and needs all the slots at once.
template <class real>
void sumPairs(SphContext<real>& context, Range slots);

} // namespace spindrift
