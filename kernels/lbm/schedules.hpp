// What the tuned schedules of a step share. They stream all cells as if there were no solids, and then the band again.
#pragma once

#include "kernels/lbm/kernels.hpp"

namespace spindrift::kernels::lbm {

/// Tells the compiler the width of the moments, and whether the lattice is flat.
template <Step Kernel>
FUNC void fixFeatures(Kernel& kernel, int flatness) {
    kernel.features =
        (kernel.features & Kernel::movingSolids) | (Kernel::isNarrow ? Kernel::narrowMoments : 0) | flatness;
    kernel.isInner = false;
}

template <Step Kernel>
FUNC void finishCell(Kernel& kernel, int index, const typename Kernel::Sums& sums, int oldLastWord) {
    if constexpr (Kernel::isNarrow) {
        kernel.keep(index, kernel.afterCollision(sums), oldLastWord);
    } else {
        kernel.keep(index, kernel.afterCollision(sums));
    }
}

/// Of a slot of the band, if solids touch its cell and that is among some cells.
template <Step Kernel>
FUNC void stepSlot(Kernel& kernel, int slot, Range cells) {
    const typename Kernel::Links links = kernel.linksIn(slot);
    const int index = links.notes.y;
    if ((links.ways != ivec4(0) || links.notes.x != 0) && index >= cells.first && index - cells.first < cells.count) {
        kernel.run(index);
    }
}

/// The layers whose first cell is in a range.
inline Range layersIn(Range range, ivec3 cells) {
    const long long area = static_cast<long long>(cells.x) * cells.y;
    const auto first = static_cast<int>((range.first + area - 1) / area);
    return {first, static_cast<int>((range.first + (range.count + area - 1)) / area) - first};
}

} // namespace spindrift::kernels::lbm
