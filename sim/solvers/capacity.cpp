#include "sim/solvers/capacity.hpp"

#include "sim/device/cpu/host.hpp"
#include "sim/solvers/flip/setup.hpp"
#include "sim/surface/liquid_field.hpp"
#include "sim/surface/mesher.hpp"
#include "spindrift/errors.hpp"

#include <fmt/format.h>

namespace spindrift {
namespace {

double particleSpacingOf(const Scene& scene) {
    return scene.domain.spacing / (scene.solver == "flip" ? particlesAcrossCell : 1);
}

/// What all the ranks have between them, if each had as little as the poorest.
double sharedOut(std::size_t freeBytes, bool isOfMachine, const Ranks& ranks) {
    return ranks.count() * ranks.min(static_cast<double>(freeBytes) / (isOfMachine ? ranks.localCount() : 1));
}

double exportingBytes(const Scene& scene, const Device& device, double count) {
    const double rows = scene.fillsDomain() || scene.output.has("particles") ? count + scene.lbm.tracers : 0;
    return sizeof(glm::fvec4) * rows +
           (scene.output.has("surface") ? surfaceBytes(scene.domain, device, particleSpacingOf(scene), count) : 0);
}

/// Without what grows with the picture's size.
double drawingBytes(const Scene& scene, const Device& device, double count) {
    constexpr double row = sizeof(glm::fvec4);
    switch (scene.style) {
    case Style::Water:
        return waterBytes(scene.domain, particleSpacingOf(scene), count);
    case Style::Surface:
    case Style::Wireframe:
        return scene.fillsDomain() ? (row + 2 * sizeof(float)) * count + Mesher::bytesFor(device, count)
                                   : surfaceBytes(scene.domain, device, particleSpacingOf(scene), count) - row * count;
    case Style::Volume:
    case Style::Slice:
        return sizeof(float) * count;
    case Style::Streamlines:
        return row * count;
    default:
        return row * (scene.fillsDomain() ? scene.lbm.tracers : count);
    }
}

enum class Counted { Particles, Cells };

/// Particles have their ids from one range of ints, and cells need none.
void requireRoom(const Scene& scene, const Device& device, Counted counted, double onDevice, double onHost,
                 const Ranks& ranks) {
    const bool isCells = counted == Counted::Cells;
    const std::string_view things = isCells ? "cells" : "particles";
    const double volume = isCells ? scene.domain.volume() : filledVolume(scene);
    const double dimensions = scene.domain.dimensions();
    const double count = volume / std::pow(scene.domain.spacing, dimensions);
    const double own = std::max(count / ranks.count(), 1.0);
    const double particles = filledVolume(scene) / std::pow(particleSpacingOf(scene), dimensions) / ranks.count();
    // The lattice may round a few more in. Cells may hold several particles each.
    const double most = 0.95 * device.mostElements() * (isCells ? ranks.count() : 1) /
                        (scene.fillsDomain() ? 1 : std::max(particles / own, 1.0));
    onDevice += outputBytes(scene, device, scene.fillsDomain() ? own : particles) / own;
    onHost += device.info().backend == "cpu" ? onDevice : 0;
    const auto require = [&](double bytesEach, double available, std::string_view holder) {
        const double fitting = std::min(0.9 * available / bytesEach, most);
        if (count * bytesEach > available || count > most) {
            throw InputError(fmt::format("{}: {:.3g} {} need {:.3g} GB, and {} has {:.3g} GB free and takes at most "
                                         "{:.3g} {}; spacing = {:.3g} would fit",
                                         scene.name, count, things, count * bytesEach / 1e9, holder, available / 1e9,
                                         most, things,
                                         1.01 * scene.domain.spacing * std::pow(count / fitting, 1 / dimensions)));
        }
    };
    const double deviceFree = sharedOut(device.freeBytes(), false, ranks);
    const double hostFree = sharedOut(freeHostBytes(), true, ranks);
    const std::string each = ranks.isAlone() ? "" : fmt::format(", over {} ranks,", ranks.count());
    if (deviceFree / onDevice < hostFree / onHost) {
        require(onDevice, deviceFree, device.info().name + each);
    } else {
        require(onHost, hostFree, "the host" + each);
    }
}

} // namespace

double outputBytes(const Scene& scene, const Device& device, double count) {
    if (scene.isDrawn) {
        return drawingBytes(scene, device, count);
    }
    return scene.output.formats.empty() ? 0 : exportingBytes(scene, device, count);
}

void requireRoomForFills(const Scene& scene, const Device& device, double onDevice, double onHost, const Ranks& ranks) {
    requireRoom(scene, device, Counted::Particles, onDevice, onHost, ranks);
}

void requireRoomForCells(const Scene& scene, const Device& device, double onDevice, double onHost, const Ranks& ranks) {
    requireRoom(scene, device, Counted::Cells, onDevice, onHost, ranks);
}

void requireRoomForCellsAndFills(const Scene& scene, const Device& device, double perCell, double perFullCell,
                                 double onHost) {
    const double fullShare = filledVolume(scene) / scene.domain.volume();
    requireRoomForCells(scene, device, perCell + fullShare * perFullCell, fullShare * onHost);
}

int mostParticles(const Scene& scene, const Device& device, int seedCount, double bytesEach, const Ranks& ranks) {
    const std::optional<int> asked = scene.domain.maxParticles;
    if (asked && *asked < seedCount) {
        throw InputError(fmt::format("{}: the fills hold {} particles, and domain.max_particles is {}", scene.name,
                                     seedCount, *asked));
    }
    const double room =
        std::min(sharedOut(device.freeBytes(), false, ranks), sharedOut(freeHostBytes() / 2, true, ranks));
    const int allowed = std::min(device.mostElements(), asked.value_or(INT_MAX));
    return static_cast<int>(std::min<double>(0.8 * room / bytesEach, allowed));
}

void requireFewSteps(const Scene& scene, double longestStep) {
    constexpr double mostSteps = 1e9;
    if (scene.end / longestStep > mostSteps) {
        throw InputError(
            fmt::format("{}: {:g} s in steps of {:.3g} s is past the limit of {:g} steps; shorten time.end "
                        "or coarsen the spacing",
                        scene.name, scene.end, longestStep, mostSteps));
    }
}

} // namespace spindrift
