#include "sim/solvers/capacity.hpp"

#include "sim/device/cpu/host.hpp"
#include "sim/errors.hpp"

#include <fmt/format.h>

namespace spindrift {
namespace {

void requireRoom(const Scene& scene, const Device& device, double volume, std::string_view things, double onDevice,
                 double onHost) {
    const double most = 0.95 * device.mostElements(); // The lattice may round a few more in.
    const double dimensions = scene.domain.dimensions();
    const double count = volume / std::pow(scene.domain.spacing, dimensions);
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
    const auto deviceFree = static_cast<double>(device.freeBytes());
    const auto hostFree = static_cast<double>(freeHostBytes());
    if (deviceFree / onDevice < hostFree / onHost) {
        require(onDevice, deviceFree, device.info().name);
    } else {
        require(onHost, hostFree, "the host");
    }
}

} // namespace

void requireRoomForFills(const Scene& scene, const Device& device, double onDevice, double onHost) {
    requireRoom(scene, device, filledVolume(scene), "particles", onDevice, onHost);
}

void requireRoomForCells(const Scene& scene, const Device& device, double onDevice, double onHost) {
    const Bounds& bounds = scene.domain.bounds;
    requireRoom(scene, device, volumeOf(makeBox(bounds.low, bounds.high), scene.domain.flat), "cells", onDevice,
                onHost);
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
