#pragma once

#include "app/job.hpp"
#include "app/viewer/controls.hpp"

namespace spindrift {

/// Throws InputError.
Scene sceneFor(const Choice& choice, const Device& device);

/// A simulation as the viewer plays it. It draws nothing, so any thread may work on it.
class Playback {
public:
    /// Throws InputError. If only the look differs from that of `earlier`, it goes on from where that is.
    Playback(Choice choice, Scene loaded, Device& device, Playback* earlier);

    [[nodiscard]] const Choice& choice() const { return choice_; }
    [[nodiscard]] Simulation& simulation() { return simulation_; }
    [[nodiscard]] double time() const { return status_.time; }
    [[nodiscard]] bool hasEnded() const { return time() >= simulation_.scene().end; }
    [[nodiscard]] const Status& status() const { return status_; }

    /// Toward a time, for about `budget` seconds at most. Throws BlowUp.
    void advance(double target, double budget, std::int64_t stepLimit);
    void step();
    void rewind();
    /// Goes to a saved state.
    void restore(const StoredState& stored);

private:
    void showRestored();
    void show(double time);

    Choice choice_;
    Simulation simulation_;
    std::string fingerprint_;
    Snapshot start_;
    RoomWatch room_;
    Status status_;
};

} // namespace spindrift
