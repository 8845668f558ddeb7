#pragma once

#include "sim/solvers/solver.hpp"

#include <utility>

namespace spindrift {

/// What a solver keeps on the host of its state. `Record` has no padding, since its bytes are hashed.
template <class Record>
class HostClock : public Record {
public:
    explicit HostClock(Device& device) : device_(device) {}

    void start() { stored_ = device_.allocate<int>(sizeof(Record) / sizeof(int)); }

    /// Whoever asks for the buffer may read or restore it, until the next reclaim() or step.
    NamedBuffer lend() {
        device_.write(stored_, static_cast<const Record*>(this));
        isLent_ = true;
        return {"clock", &stored_};
    }

    /// Before a step.
    void endLoan() { isLent_ = false; }

    /// Waits for the device. Returns whether it was lent.
    bool reclaim() {
        device_.finish();
        if (isLent_) {
            device_.read(stored_, static_cast<Record*>(this));
        }
        return std::exchange(isLent_, false);
    }

private:
    Device& device_;
    bool isLent_ = false;
    Buffer<int> stored_;
};

} // namespace spindrift
