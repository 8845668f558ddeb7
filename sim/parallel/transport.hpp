// What carries bytes between the ranks of a run. Ranks is its typed face.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace spindrift {

inline constexpr int noRank = -1;

/// One for the side of the lower coordinates, and one for the other.
template <class T>
using Sides = std::array<T, 2>;

/// All ranks must make the same calls in the same order, from the thread that joined.
class Transport {
public:
    enum class Rule { SumOfDoubles, MaxOfDoubles, OrOfWords };

    /// A rank among all, and among those of its machine.
    struct Seat {
        int index = 0;
        int count = 1;
        int localIndex = 0;
        int localCount = 1;
    };

    virtual ~Transport() = default;

    [[nodiscard]] virtual Seat seat() const = 0;
    /// Leaves the same result on every rank. A word has 32 bits.
    virtual void combine(std::span<std::byte> values, Rule rule) = 0;
    /// Each rank's `counts[rank]` items, in the order of the ranks.
    virtual void gather(const void* own, std::size_t itemBytes, std::span<const int> counts, void* all) = 0;
    /// Gives each rank its run of the items in `sent`, and takes one from each.
    virtual void deal(const void* sent, std::span<const int> sentCounts, std::size_t itemBytes, void* received,
                      std::span<const int> receivedCounts) = 0;
    /// With both neighbours at once. They may be the same rank, or noRank.
    virtual void trade(Sides<int> neighbors, Sides<std::span<const std::byte>> sent,
                       Sides<std::span<std::byte>> received) = 0;
    /// Ends every rank. Of those that call it at about the same time, only the lowest prints its message.
    [[noreturn]] virtual void abort(const std::string& message, int status) = 0;
};

/// For a process that mpirun or srun started. Throws InputError in a build without MPI.
std::unique_ptr<Transport> joinMpi();

} // namespace spindrift
