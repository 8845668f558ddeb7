#pragma once

#include "sim/parallel/transport.hpp"

#include <algorithm>
#include <cstdint>

namespace spindrift {

template <class T>
std::vector<T> valuesIn(std::span<const std::byte> bytes) {
    std::vector<T> values(bytes.size() / sizeof(T));
    std::ranges::copy(bytes, std::as_writable_bytes(std::span(values)).begin());
    return values;
}

/// The processes that share one simulation, as one of them sees them. Copies are the same group. Each call that takes
/// or gives values must be made by all ranks, and costs nothing where there is one.
class Ranks {
public:
    /// One, with no need of MPI.
    Ranks() = default;
    /// Those that mpirun or srun started with this process; otherwise it alone.
    static Ranks ofLaunch();

    [[nodiscard]] int index() const { return seat_.index; }
    [[nodiscard]] int count() const { return seat_.count; }
    [[nodiscard]] bool isFirst() const { return index() == 0; }
    [[nodiscard]] bool isAlone() const { return count() == 1; }
    /// On this machine.
    [[nodiscard]] int localIndex() const { return seat_.localIndex; }
    [[nodiscard]] int localCount() const { return seat_.localCount; }
    /// In a row, or a ring if it wraps. A rank is never its own neighbour.
    [[nodiscard]] Sides<int> neighbors(bool wraps) const;

    [[nodiscard]] double sum(double value) const;
    [[nodiscard]] double max(double value) const;
    [[nodiscard]] double min(double value) const { return -max(-value); }
    [[nodiscard]] bool any(bool value) const { return max(value ? 1 : 0) > 0; }
    void meet() const;

    /// In place, of values that consist of doubles.
    template <class T>
    void add(std::vector<T>& values) const {
        combine(std::as_writable_bytes(std::span(values)), Transport::Rule::SumOfDoubles);
    }

    /// In place and to the bit, where each value is given by one rank and is all zeros on the others.
    template <class T>
    void merge(std::vector<T>& values) const {
        combine(std::as_writable_bytes(std::span(values)), Transport::Rule::OrOfWords);
    }

    /// Each rank's value.
    template <class T>
    [[nodiscard]] std::vector<T> gather(const T& own) const {
        std::vector<T> all(static_cast<std::size_t>(count()), own);
        if (transport_) {
            transport_->gather(&own, sizeof(T), std::vector<int>(all.size(), 1), all.data());
        }
        return all;
    }

    /// The ranks' lists, end to end.
    template <class T>
    [[nodiscard]] std::vector<T> join(std::vector<T> own) const {
        if (!transport_) {
            return own;
        }
        const std::vector<int> counts = gather(static_cast<int>(own.size()));
        std::vector<T> all(totalOf(counts));
        transport_->gather(own.data(), sizeof(T), counts, all.data());
        return all;
    }

    /// Gives each rank its run of the items, and returns those for this one, in the order of their givers.
    [[nodiscard]] std::vector<std::byte> deal(std::vector<std::byte> items, std::size_t itemBytes,
                                              const std::vector<int>& counts) const;
    void trade(bool wraps, Sides<std::span<const std::byte>> sent, Sides<std::span<std::byte>> received) const;

    /// Prints a message. Among several, it ends them all with the status, and one of those that fail prints.
    void fail(const std::string& message, int status) const;

private:
    static std::size_t totalOf(const std::vector<int>& counts);
    void combine(std::span<std::byte> values, Transport::Rule rule) const;

    std::shared_ptr<Transport> transport_;
    Transport::Seat seat_;
};

} // namespace spindrift
