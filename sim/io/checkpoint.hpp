// A run's whole state on a disk. docs/checkpoints.md has the format.
#pragma once

#include "sim/solvers/solver.hpp"

#include <filesystem>

namespace spindrift {

/// How far one of a run's outputs had got.
struct OutputMark {
    std::int64_t count = 0; ///< of rows or frames
    std::int64_t bytes = 0;
};

struct Checkpoint {
    std::string file;
    std::string fingerprint; ///< see fingerprintOf()
    double spacing = 0;
    double horizon = 0;
    Precision precision = Precision::Single;
    std::map<std::string, OutputMark> outputs;
    std::int64_t generation = 0; ///< Each of a folder's checkpoints must have another than the one before.
    std::shared_ptr<const StoredState> state{};
};

using StateVisitor = std::function<void(const char* name, std::vector<std::byte>& bytes)>;

/// To the checkpoint's file. Its state comes from `visitState`, as Simulation gives it. An earlier file is replaced
/// only once the new one is whole and on the disk.
void writeCheckpoint(const Checkpoint& checkpoint, const Ranks& ranks,
                     const std::function<void(const StateVisitor&)>& visitState);

/// Several ranks write a file each, beside the checkpoint's own.
bool isCheckpointPiece(const std::string& name, const std::string& headName);

/// Throws InputError that names the file.
Checkpoint readCheckpoint(const std::filesystem::path& file);

/// A scene as it goes on from a checkpoint: with that one's spacing unless it gives its own, and with steps sized as
/// they were, whatever its end. Throws InputError with the difference if its physics or precision has changed.
Scene sceneAfter(const Checkpoint& checkpoint, const std::string& fileOrPreset, SceneOptions options,
                 Precision precision);

} // namespace spindrift
