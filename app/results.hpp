#pragma once

#include "app/job.hpp"
#include "sim/io/export/exporter.hpp"
#include "sim/io/files.hpp"

namespace spindrift {

/// What `run` writes as it goes: gauges, statistics, exports and checkpoints.
class Results {
public:
    /// Readies the folder. If it throws InputError, the folder is as it was.
    Results(Simulation& simulation, Device& device, const Options& options, const std::optional<Checkpoint>& from);

    /// Runs the simulation.
    void write();

private:
    /// Returns where the outputs go on from.
    [[nodiscard]] std::map<std::string, OutputMark> prepare(const std::optional<Checkpoint>& from) const;
    void requireResumable(const Checkpoint& from) const;
    void requireNothingToLose() const;
    [[nodiscard]] std::optional<CsvWriter> open(const std::string& name, const std::vector<std::string>& columns) const;
    void writeGauges(double time);
    void writeFrame(double time);
    void saveCheckpoint(std::int64_t gaugeRows, std::int64_t frames);

    Simulation& simulation_;
    const Scene& scene_;
    const Ranks& ranks_;
    const Options& options_;
    Precision precision_;
    std::string fingerprint_;
    std::map<std::string, OutputMark> marks_;
    std::optional<CsvWriter> gauges_, statistics_; ///< The first rank keeps the tables and the folder.
    std::int64_t generation_;                      ///< of the last checkpoint
    std::optional<Exporter> exporter_;
};

} // namespace spindrift
