#pragma once

#include "sim/solvers/solver.hpp"

namespace spindrift {

/// Turns a scene's gauges into points for a solver to sample, and the samples into readings.
class Gauges {
public:
    /// Throws InputError if the gauges need too many points.
    explicit Gauges(const Scene& scene);

    [[nodiscard]] const std::vector<Probe>& probes() const { return probes_; }
    /// One for each of gaugeColumns(), from a solver that has been given the probes.
    [[nodiscard]] std::vector<double> read(Solver& solver, double blend) const;

private:
    /// The probes [first, first + count) of a gauge; for a height, up a stretch of its line that no solid cuts.
    struct Span {
        std::size_t gauge;
        std::size_t first;
        std::size_t count;
    };

    void addLine(std::size_t gauge);
    void addStretch(std::size_t gauge, double bottom, double top);

    const Scene& scene_;
    std::vector<Probe> probes_;
    std::vector<Span> spans_;
};

} // namespace spindrift
