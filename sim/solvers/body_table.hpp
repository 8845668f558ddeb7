// The host's side of kernels/bodies: what is known of the bodies beforehand, measured from the domain's centre.
#pragma once

#include "sim/solvers/motion_ring.hpp"
#include "sim/solvers/solver.hpp"

namespace spindrift {

/// The fastest that any point of a driven solid goes. Throws InputError if a motion fails.
double topDrivenSpeed(const Scene& scene);

/// Of the solids that move or are weighed.
double largestBodyRadius(const Scene& scene);

class BodyTable {
public:
    /// A driven solid that goes faster than `speedLimit` is a BlowUp.
    BodyTable(const Scene& scene, int faceCount, double longestStep, double speedLimit);

    /// Each body's place among the scene's solids.
    [[nodiscard]] const std::vector<int>& solids() const { return solids_; }
    [[nodiscard]] int count() const { return static_cast<int>(solids_.size()); }
    [[nodiscard]] int freeCount() const { return freeCount_; }
    [[nodiscard]] int movingCount() const { return freeCount_ + static_cast<int>(motions_.size()); }

    [[nodiscard]] const std::vector<glm::dvec4>& rows() const { return rows_; }
    [[nodiscard]] const std::vector<glm::dvec4>& drivenSamples() const { return samples_; }
    /// Free bodies are where they start.
    [[nodiscard]] std::vector<glm::dvec4> statesAt(double time);

    /// Makes the rings hold what some steps from a time will read. Returns whether they changed. Throws BlowUp.
    bool cover(double time, int steps);

private:
    void describe(int body, int wall);
    [[nodiscard]] std::array<glm::dvec4, 4> drivenState(std::size_t driven, double time);

    const Scene& scene_;
    double interval_;
    double speedLimit_;
    std::vector<int> solids_;
    int freeCount_ = 0;
    std::vector<Motion> motions_;
    MotionRing ring_;
    std::vector<glm::dvec4> rows_;
    std::vector<glm::dvec4> samples_;
};

} // namespace spindrift
