// The host's side of kernels/common/between.glsl: the outputs of any solver of particles.
#pragma once

#include "kernels/liquid/kernels.hpp"
#include "sim/solvers/finger.hpp"
#include "sim/solvers/surroundings.hpp"

namespace spindrift {

/// The particles at both ends of the last step.
template <class real>
struct StepEnds {
    using vec4 = glm::vec<4, real>;
    using Tally = kernels::Tally<real>;

    /// What statistics may overwrite: `terms` and `present` for each slot, and one `total` and `count`.
    struct Scratch {
        Buffer<real>& terms;
        Buffer<real>& total;
        Buffer<int>& present;
        Buffer<int>& count;
    };

    Device& device;
    bool isLiquid = false;
    View<vec4> startPlaces, startMotions, endPlaces, endMotions;
    const Buffer<int>* ids = nullptr;

    template <class Kernel>
    [[nodiscard]] Kernel kernelAt(double blend) const {
        Kernel kernel;
        kernel.blend = real(blend);
        kernel.isLiquid = isLiquid ? 1 : 0;
        kernel.startPlaces = startPlaces;
        kernel.startMotions = startMotions;
        kernel.endPlaces = endPlaces;
        kernel.endMotions = endMotions;
        return kernel;
    }

    [[nodiscard]] double totalOf(Tally tally, int quantity, Reduction reduction, const Scratch& scratch) const {
        tally.quantity = quantity;
        tally.terms = scratch.terms;
        tally.present = scratch.present;
        device.launch(tally, endPlaces.size);
        device.reduce(reduction, scratch.terms, scratch.total);
        return static_cast<double>(device.download(scratch.total)[0]);
    }

    [[nodiscard]] Statistics statistics(double blend, double density, const Scratch& scratch) const {
        const auto total = [&](int quantity, Reduction reduction) {
            return totalOf(kernelAt<Tally>(blend), quantity, reduction, scratch);
        };
        Statistics result{total(Tally::tallySpeed, Reduction::Max), total(Tally::tallyEnergy, Reduction::Sum) * density,
                          total(Tally::tallyVolume, Reduction::Sum)};
        device.reduce(Reduction::Sum, scratch.present, scratch.count);
        result.particles = device.download(scratch.count)[0];
        result.removed = endPlaces.size - result.particles;
        return result;
    }

    /// `region` counts the scene's volume gauges.
    [[nodiscard]] double volumeWithin(double blend, const Surroundings<real>& surroundings, int region,
                                      Buffer<real>& terms, Buffer<real>& total) const {
        auto enclosed = kernelAt<kernels::liquid::Enclosed<real>>(blend);
        surroundings.bindWalls(enclosed, surroundings.states);
        enclosed.region = surroundings.gaugeRegion(region);
        enclosed.terms = terms;
        device.launch(enclosed, endPlaces.size);
        device.reduce(Reduction::Sum, terms, total);
        return static_cast<double>(device.download(total)[0]);
    }

    [[nodiscard]] PointView points(double blend, double radius, double typicalSpeed) const {
        const auto writer = [&](int showsMotions) {
            auto kernel = kernelAt<kernels::Points<real>>(blend);
            kernel.showsMotions = showsMotions;
            return [&device = device, kernel](View<glm::fvec4> vertices) mutable {
                kernel.vertices = vertices;
                device.launch(kernel, kernel.endPlaces.size);
            };
        };
        return {.count = endPlaces.size,
                .radius = radius,
                .typicalSpeed = typicalSpeed,
                .write = writer(0),
                .writeMotions = writer(1),
                .ids = ids};
    }

    void stir(const std::optional<Stirring>& stirring, const Domain& domain, double mostSpeed) const {
        if (stirring) {
            kernels::Stir<real> kernel;
            bindFinger(kernel, *stirring, domain, mostSpeed);
            kernel.places = endPlaces;
            kernel.motions = endMotions;
            device.launch(kernel, endPlaces.size);
        }
    }
};

} // namespace spindrift
