#include "sim/solvers/solver.hpp"

#include "sim/solvers/flip/flip_solver.hpp"
#include "sim/solvers/grid/grid_solver.hpp"
#include "sim/solvers/lbm/lbm_solver.hpp"
#include "sim/solvers/particles/particle_solver.hpp"
#include "sim/solvers/procedural/procedural_solver.hpp"
#include "sim/solvers/sph/sph_solver.hpp"
#include "spindrift/errors.hpp"

#include <fmt/format.h>

namespace spindrift {

std::vector<std::byte> StoredState::whole(int piece, const std::string& name) const {
    std::vector<std::byte> bytes(bytesOf(piece, name));
    read(piece, name, 0, bytes);
    return bytes;
}

Snapshot StoredState::whole(int piece) const {
    Snapshot snapshot;
    for (const std::string& name : namesIn(piece)) {
        snapshot[name] = whole(piece, name);
    }
    return snapshot;
}

void requireFit(const std::string& name, std::size_t bytes, std::size_t expected) {
    if (bytes != expected) {
        throw InputError(fmt::format(R"(the snapshot is of another scene or precision: its "{}" does not fit)", name));
    }
}

void Solver::adopt(const StoredState& stored, Device& device) {
    int nearest = 0; // Any piece has what all ranks share, and this one is read anyway.
    if (const std::optional<Layers>& layers = plan().layers) {
        layers->forEachSource(stored.pieceCount(), [&](const Layers& source, Range, int) { nearest = source.rank; });
    }
    for (const NamedBuffer& entry : state()) {
        std::vector<std::byte> bytes(entry.buffer->bytes());
        if (entry.layers == nullptr) {
            requireFit(entry.name, stored.bytesOf(nearest, entry.name), bytes.size());
            stored.read(nearest, entry.name, 0, bytes);
        } else {
            const std::size_t each = bytes.size() / entry.layers->held().count;
            entry.layers->forEachSource(stored.pieceCount(), [&](const Layers& source, Range run, int first) {
                requireFit(entry.name, stored.bytesOf(source.rank, entry.name), source.held().count * each);
                stored.read(source.rank, entry.name, run.first * each,
                            std::span(bytes).subspan(first * each, run.count * each));
            });
        }
        device.write(*entry.buffer, bytes.data());
    }
}

std::unique_ptr<Solver> makeSolver(const Scene& scene, Device& device, const Ranks& ranks) {
    using Factory = std::unique_ptr<Solver> (*)(const Scene&, Device&);
    using SharedFactory = std::unique_ptr<Solver> (*)(const Scene&, Device&, const Ranks&);
    static const std::map<std::string, SharedFactory> shared{{"sph", makeSphSolver}, {"lbm", makeLbmSolver}};
    static const std::map<std::string, Factory> alone{{"flip", makeFlipSolver},
                                                      {"grid", makeGridSolver},
                                                      {"particles", makeParticleSolver},
                                                      {"procedural", makeProceduralSolver}};
    if (shared.contains(scene.solver)) {
        return shared.at(scene.solver)(scene, device, ranks);
    }
    if (!ranks.isAlone()) {
        throw InputError(fmt::format("{}: the {} solver runs on one rank, not {}; only sph and lbm run on several",
                                     scene.name, scene.solver, ranks.count()));
    }
    return alone.at(scene.solver)(scene, device);
}

} // namespace spindrift
