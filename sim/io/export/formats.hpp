// The files of the exports. docs/exports.md describes them.
#pragma once

#include "sim/geometry/mesh.hpp"
#include "sim/io/export/frame.hpp"

#include <filesystem>
#include <ostream>

namespace spindrift {

void writeVtp(std::ostream& file, const ExportedPoints& set, bool isMesh);
void writeVti(std::ostream& file, const ExportedCells& set);
/// What makes one data set of each rank's file. `set` is any rank's.
void writePvtp(std::ostream& file, const ExportedPoints& set, bool isMesh, const std::vector<std::string>& pieces);
void writePvti(std::ostream& file, const ExportedCells& set, const std::vector<std::string>& pieces);

/// The list of a series of VTK files, with their times. It is whole after each frame, which costs one line.
class VtkSeries {
public:
    /// With the frames that there already are, as pairs of a time and a file.
    VtkSeries(std::filesystem::path file, const std::vector<std::pair<double, std::string>>& frames);
    void add(double time, const std::string& frame);

private:
    std::filesystem::path file_;
    std::uintmax_t bodyBytes_ = 0;
};

void writePly(std::ostream& file, const ExportedPoints& set, bool isMesh);

/// The stage that takes each of so many frames from a file of its own. Each rank's files have a tag in their names.
void writeUsdStage(std::ostream& file, const Scene& scene, std::int64_t frameCount,
                   const std::vector<std::string>& tags);
/// What the stage holds that never changes: the prims, and the solids' triangles in the scene's coordinates.
void writeUsdBase(std::ostream& file, const Scene& scene, const std::vector<Triangles>& solids);
/// Without a number it is the manifest, which names what a frame gives.
void writeUsdFrame(std::ostream& file, const Frame& frame, std::optional<std::int64_t> number);

/// False in a build without OpenVDB.
bool canWriteVdb();
void writeVdb(std::ostream& file, const ExportedCells& set);

} // namespace spindrift
