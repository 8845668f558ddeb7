#pragma once

#include "sim/io/export/formats.hpp"
#include "sim/solvers/solver.hpp"

#include <deque>
#include <future>

namespace spindrift {

/// Writes a scene's exports into a folder, frame by frame and in the background. Each rank writes its own piece.
/// Any failure throws.
class Exporter {
public:
    /// It goes on after so many frames, and removes any later ones. `solids` is for USD.
    Exporter(const Scene& scene, Device& device, Ranks ranks, std::filesystem::path folder, std::int64_t frameCount,
             const std::vector<Triangles>& solids);

    void add(const SolverView& view);
    /// Waits until all is written.
    void finish() { waitUntilPending(0); }

private:
    [[nodiscard]] bool has(std::string_view format) const {
        return std::ranges::contains(scene_.output.formats, format);
    }
    [[nodiscard]] double timeOf(std::int64_t frame) const;
    void put(std::string_view format, const std::string& name, const std::function<void(std::ostream&)>& fill) const;
    void write(const Frame& frame, std::int64_t number) const;
    void waitUntilPending(std::size_t most);
    void listUpTo(std::int64_t frameCount);

    const Scene& scene_;
    Ranks ranks_;
    std::vector<std::string> tags_; ///< in the names of each rank's files
    std::string tag_;
    std::filesystem::path folder_;
    FrameTaker taker_;
    std::int64_t writtenCount_;
    std::int64_t listedCount_; ///< of frames that all ranks have written, and that the lists name
    std::map<std::string, VtkSeries> series_;
    std::deque<std::future<void>> pending_;
};

/// Whether a run writes a file of that name into its folder, or into "frames" there.
bool isExportList(const std::string& name);
bool isExportedFrame(const std::string& name);

/// Throws InputError if this build cannot write what a scene asks for.
void requireFormats(const Scene& scene);

/// Roughly, for all of a scene's frames, with the particles that it begins with.
double exportedBytes(const Scene& scene, const SolverPlan& plan);

} // namespace spindrift
