#pragma once

#include "sim/solvers/sph/context.hpp"

namespace spindrift {

/// From a state that any number of ranks left, the sorted particles within reach of this rank's slab, with the clock.
/// It cuts the context's slabs anew.
template <class real>
Snapshot takeOverParticles(const StoredState& stored, SphContext<real>& context);

/// One that the rank reads in any case.
int nearestPiece(const StoredState& stored, const Ranks& ranks);

} // namespace spindrift
