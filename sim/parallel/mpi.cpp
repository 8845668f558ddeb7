// MPI's own handler ends the job on any error of a call.
#include "sim/parallel/transport.hpp"

#include <mpi.h>

#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <thread>
#include <utility>

namespace spindrift {
namespace {

int asCount(std::size_t count) {
    if (!std::in_range<int>(count)) {
        throw std::length_error("a message between ranks is past MPI's limit of 2^31 items");
    }
    return static_cast<int>(count);
}

std::vector<int> startsOf(std::span<const int> counts) {
    std::vector<int> starts;
    std::size_t total = 0;
    for (const int count : counts) {
        starts.push_back(asCount(total));
        total += static_cast<std::size_t>(count);
    }
    return starts;
}

/// MPI counts in ints, so whole items go farther than bytes.
class ItemType {
public:
    explicit ItemType(std::size_t bytes) {
        MPI_Type_contiguous(asCount(bytes), MPI_BYTE, &type);
        MPI_Type_commit(&type);
    }
    ItemType(const ItemType&) = delete;
    ItemType& operator=(const ItemType&) = delete;
    ~ItemType() { MPI_Type_free(&type); }

    MPI_Datatype type{};
};

class MpiTransport final : public Transport {
public:
    MpiTransport() {
        int granted = 0;
        MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &granted);
        MPI_Comm_rank(MPI_COMM_WORLD, &seat_.index);
        MPI_Comm_size(MPI_COMM_WORLD, &seat_.count);
        MPI_Comm machine{};
        MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
        MPI_Comm_rank(machine, &seat_.localIndex);
        MPI_Comm_size(machine, &seat_.localCount);
        MPI_Comm_free(&machine);
        MPI_Comm_dup(MPI_COMM_WORLD, &failures_);
    }
    MpiTransport(const MpiTransport&) = delete;
    MpiTransport& operator=(const MpiTransport&) = delete;
    ~MpiTransport() override { MPI_Finalize(); }

    [[nodiscard]] Seat seat() const override { return seat_; }

    void combine(std::span<std::byte> values, Rule rule) override {
        if (rule == Rule::OrOfWords) {
            MPI_Allreduce(MPI_IN_PLACE, values.data(), asCount(values.size() / 4), MPI_UINT32_T, MPI_BOR,
                          MPI_COMM_WORLD);
        } else {
            MPI_Allreduce(MPI_IN_PLACE, values.data(), asCount(values.size() / sizeof(double)), MPI_DOUBLE,
                          rule == Rule::SumOfDoubles ? MPI_SUM : MPI_MAX, MPI_COMM_WORLD);
        }
    }

    void gather(const void* own, std::size_t itemBytes, std::span<const int> counts, void* all) override {
        const ItemType item(itemBytes);
        MPI_Allgatherv(own, counts[seat_.index], item.type, all, counts.data(), startsOf(counts).data(), item.type,
                       MPI_COMM_WORLD);
    }

    void deal(const void* sent, std::span<const int> sentCounts, std::size_t itemBytes, void* received,
              std::span<const int> receivedCounts) override {
        const ItemType item(itemBytes);
        MPI_Alltoallv(sent, sentCounts.data(), startsOf(sentCounts).data(), item.type, received, receivedCounts.data(),
                      startsOf(receivedCounts).data(), item.type, MPI_COMM_WORLD);
    }

    // A message's tag is the side that it leaves by.
    void trade(Sides<int> neighbors, Sides<std::span<const std::byte>> sent,
               Sides<std::span<std::byte>> received) override {
        std::array<MPI_Request, 4> requests{};
        for (int side = 0; side < 2; ++side) {
            const int neighbor = neighbors.at(side) == noRank ? MPI_PROC_NULL : neighbors.at(side);
            MPI_Irecv(received.at(side).data(), asCount(received.at(side).size()), MPI_BYTE, neighbor, 1 - side,
                      MPI_COMM_WORLD, &requests.at(side));
            MPI_Isend(sent.at(side).data(), asCount(sent.at(side).size()), MPI_BYTE, neighbor, side, MPI_COMM_WORLD,
                      &requests.at(2 + side));
        }
        MPI_Waitall(4, requests.data(), MPI_STATUSES_IGNORE);
    }

    // The others may be waiting in any call, so none can be asked. A rank that fails tells those after it, and speaks
    // unless it soon hears from one before it, whose abort will then end it too.
    [[noreturn]] void abort(const std::string& message, int status) override {
        constexpr double patience = 0.5; // seconds
        std::vector<MPI_Request> told(static_cast<std::size_t>(seat_.count));
        for (int later = seat_.index + 1; later < seat_.count; ++later) {
            MPI_Isend(nullptr, 0, MPI_BYTE, later, 0, failures_, &told[later]); // NOLINT(clang-analyzer-optin.mpi.*)
        }
        int isSpokenFor = 0;
        for (const double start = MPI_Wtime(); isSpokenFor != 0 || MPI_Wtime() < start + patience;) {
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
            MPI_Iprobe(MPI_ANY_SOURCE, 0, failures_, &isSpokenFor, MPI_STATUS_IGNORE);
        }
        std::fputs((message + '\n').c_str(), stderr);
        MPI_Abort(MPI_COMM_WORLD, status);
        std::_Exit(status);
    }

private:
    Seat seat_;
    MPI_Comm failures_{};
};

} // namespace

std::unique_ptr<Transport> joinMpi() {
    return std::make_unique<MpiTransport>();
}

} // namespace spindrift
