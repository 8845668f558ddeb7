#include "sim/parallel/ranks.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace spindrift {

// Starting MPI takes a third of a second, and fails where its daemons are missing. So a plain run never does.
Ranks Ranks::ofLaunch() {
    Ranks ranks;
    // Open MPI's mpirun, MPICH's, and Slurm's srun.
    for (const char* name : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"}) {
        if (const char* size = std::getenv(name); size != nullptr) {
            if (std::string_view(size) != "1") {
                ranks.transport_ = joinMpi();
                ranks.seat_ = ranks.transport_->seat();
            }
            break;
        }
    }
    return ranks;
}

Sides<int> Ranks::neighbors(bool wraps) const {
    const auto at = [&](int place) {
        const bool exists = (place >= 0 && place < count()) || (wraps && !isAlone());
        return exists ? (place + count()) % count() : noRank;
    };
    return {at(index() - 1), at(index() + 1)};
}

void Ranks::combine(std::span<std::byte> values, Transport::Rule rule) const {
    if (transport_) {
        transport_->combine(values, rule);
    }
}

double Ranks::sum(double value) const {
    combine(std::as_writable_bytes(std::span(&value, 1)), Transport::Rule::SumOfDoubles);
    return value;
}

double Ranks::max(double value) const {
    combine(std::as_writable_bytes(std::span(&value, 1)), Transport::Rule::MaxOfDoubles);
    return value;
}

void Ranks::meet() const {
    static_cast<void>(sum(0));
}

std::size_t Ranks::totalOf(const std::vector<int>& counts) {
    return std::ranges::fold_left(counts, std::size_t{0}, std::plus());
}

std::vector<std::byte> Ranks::deal(std::vector<std::byte> items, std::size_t itemBytes,
                                   const std::vector<int>& counts) const {
    if (!transport_) {
        return items;
    }
    const std::vector<int> ones(counts.size(), 1);
    std::vector<int> receivedCounts(counts.size());
    transport_->deal(counts.data(), ones, sizeof(int), receivedCounts.data(), ones);
    std::vector<std::byte> received(totalOf(receivedCounts) * itemBytes);
    transport_->deal(items.data(), counts, itemBytes, received.data(), receivedCounts);
    return received;
}

void Ranks::trade(bool wraps, Sides<std::span<const std::byte>> sent, Sides<std::span<std::byte>> received) const {
    if (transport_) {
        transport_->trade(neighbors(wraps), sent, received);
    }
}

void Ranks::fail(const std::string& message, int status) const {
    if (transport_) {
        transport_->abort(message, status);
    }
    std::fputs((message + '\n').c_str(), stderr);
}

} // namespace spindrift
