// The slots of a liquid's particles, which may be more than there are particles.
#pragma once

#include "sim/solvers/solver.hpp"
#include "sim/solvers/start.hpp"

namespace spindrift {

/// The slots after them are vacant.
template <class Row>
void writeSeeds(Device& device, const std::vector<Seed>& seeds, Buffer<Row>& places, Buffer<Row>& motions,
                Buffer<int>& ids) {
    const auto write = [&]<class T>(Buffer<T>& buffer, const auto& valueAt) {
        std::vector<T> values(static_cast<std::size_t>(buffer.size()), T(0));
        for (std::size_t index = 0; index < seeds.size(); ++index) {
            values[index] = static_cast<T>(valueAt(index));
        }
        device.write(buffer, values.data());
    };
    write(places, [&](std::size_t index) { return seeds[index].place; });
    write(motions, [&](std::size_t index) { return seeds[index].motion; });
    write(ids, [](std::size_t index) { return index; });
}

/// None if the snapshot is of another precision, or lacks a buffer that only this solver has.
template <class real>
std::optional<int> slotsOf(const Snapshot& snapshot, const std::string& ownBuffer) {
    if (!snapshot.contains(ownBuffer) || !snapshot.contains("ids") || !snapshot.contains("places")) {
        return std::nullopt;
    }
    const std::size_t slots = snapshot.at("ids").size() / sizeof(int);
    return snapshot.at("places").size() == slots * 4 * sizeof(real) ? std::optional(static_cast<int>(slots))
                                                                    : std::nullopt;
}

} // namespace spindrift
