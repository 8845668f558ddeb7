#include "sim/solvers/grid/outputs.hpp"

#include "kernels/grid/kernels.hpp"

#include <ranges>

namespace spindrift {

namespace grid = kernels::grid;
using Tallied = grid::Tally<double>;

template <class real>
double GridOutputs<real>::totalOf(int quantity, double blend, int region) {
    auto tally = context_.template kernelAt<grid::Tally<real>>(blend);
    tally.quantity = quantity;
    tally.region = region;
    tally.terms = context_.pressure->terms();
    context_.device.launch(tally, context_.box.quadCount());
    return quantity == Tallied::tallySpeed ? context_.pressure->reduceTerms(Reduction::Max)
                                           : context_.pressure->reduceTerms(Reduction::Sum) * context_.box.volume();
}

template <class real>
double GridOutputs<real>::meanPressure() {
    return context_.box.isClosed() ? totalOf(Tallied::tallyPressure, 1) / totalOf(Tallied::tallyFluid, 1) : 0;
}

template <class real>
void GridOutputs<real>::placeProbes(const std::vector<Probe>& probes) {
    points_ = probes;
    probes_ = context_.uploadProbes(probes);
    samples_ = context_.uploadProbes(probes);
}

template <class real>
std::vector<Sample> GridOutputs<real>::sampleProbes(double blend) {
    auto probe = context_.template kernelAt<grid::Probe<real>>(blend);
    probe.probes = probes_;
    probe.samples = samples_;
    context_.device.launch(probe, probes_.size());
    const double level = std::ranges::contains(points_, Quantity::Pressure, &Probe::quantity) ? meanPressure() : 0;
    std::vector<Sample> samples;
    for (glm::dvec4 sample : context_.device.download(samples_)) {
        if (points_[samples.size()].quantity == Quantity::Pressure) {
            sample.x = context_.scene.fluid.density * (sample.x - level);
        }
        samples.push_back({sample.w, glm::dvec3(sample)});
    }
    return samples;
}

template <class real>
double GridOutputs<real>::volumeWithin(double blend, int region) {
    return totalOf(Tallied::tallySmoke, blend, context_.surroundings.gaugeRegion(region));
}

template <class real>
std::vector<SolidState> GridOutputs<real>::solids(double blend, bool weighed) {
    std::vector<SolidState> solids = context_.surroundings.solidsAt(blend);
    if (!weighed) {
        return solids;
    }
    const Scene& scene = context_.scene;
    auto weigh = context_.template kernelAt<grid::Weigh<real>>(1);
    weigh.viscosity = real(scene.fluid.viscosity);
    weigh.meanPressure = real(meanPressure());
    weigh.drive = scene.drivingGravity();
    weigh.links = context_.links;
    weigh.terms = context_.pressure->terms();
    const auto total = [&](glm::dvec3 forceShare, glm::dvec3 momentShare) {
        weigh.forceShare = forceShare;
        weigh.momentShare = momentShare;
        context_.device.launch(weigh, context_.box.quadCount());
        return scene.fluid.density * context_.pressure->reduceTerms(Reduction::Sum);
    };
    for (const Gauge& gauge : scene.gauges) {
        if (gauge.kind == GaugeKind::Force || gauge.kind == GaugeKind::Moment) {
            SolidState& solid = solids[gauge.solid];
            weigh.solid = context_.surroundings.walls().faceCount + gauge.solid;
            weigh.pivot = solid.center - scene.domain.bounds.center();
            for (int axis = 0; axis < 3; ++axis) {
                const glm::dvec3 unit = glm::dmat3(1)[axis];
                if (gauge.kind == GaugeKind::Force) {
                    solid.force[axis] = total(unit, {});
                } else {
                    solid.moment[axis] = total({}, unit);
                }
            }
        }
    }
    return solids;
}

template <class real>
Statistics GridOutputs<real>::statistics(double blend) {
    return {totalOf(Tallied::tallySpeed, blend), context_.scene.fluid.density * totalOf(Tallied::tallyEnergy, blend),
            context_.scene.hasScalars() ? totalOf(Tallied::tallySmoke, blend) : 0};
}

template <class real>
FieldView GridOutputs<real>::view(double blend) {
    auto show = context_.template kernelAt<grid::Show<real>>(blend);
    show.quantity = std::to_underlying(shownQuantityOf(context_.scene));
    const auto writer = [this, blend](bool showsScalars) {
        return [this, blend, showsScalars](View<glm::fvec4> values) {
            auto flow = context_.template kernelAt<grid::ShowFlow<real>>(blend);
            flow.showsScalars = showsScalars ? 1 : 0;
            flow.density = real(context_.scene.fluid.density);
            flow.meanPressure = real(showsScalars ? 0 : meanPressure());
            flow.values = values;
            context_.device.launch(flow, values.size);
        };
    };
    FieldView field = fieldViewOf(context_.scene, context_.box, context_.scales);
    field.write = [&device = context_.device, show](View<float> values) mutable {
        show.values = values;
        device.launch(show, values.size);
    };
    field.writeFlow = writer(false);
    if (context_.scene.hasScalars()) {
        field.writeScalars = writer(true);
    }
    return field;
}

template <class real>
std::vector<CellState> GridOutputs<real>::cells() {
    const NodeBox& box = context_.box;
    const auto velocities = context_.device.download(context_.velocities);
    const auto scalars = context_.device.download(context_.scalars);
    const auto pressures = context_.device.download(context_.pressure->solution());
    const double level = meanPressure();
    std::vector<CellState> cells(static_cast<std::size_t>(box.count()));
    for (int index = 0; index < box.count(); ++index) {
        const glm::ivec3 at = placeIn(box.cells, index);
        CellState& cell = cells[index];
        cell.center = box.centerOf(at);
        cell.velocity = box.velocityIn(at, velocities);
        cell.pressure =
            context_.scene.fluid.density * (static_cast<double>(pressures[box.laneOf(at) / 4][at.x % 4]) - level);
        if (!scalars.empty()) {
            cell.smoke = static_cast<double>(scalars[box.indexOf(at)].x);
            cell.temperature = static_cast<double>(scalars[box.indexOf(at)].y);
        }
    }
    return cells;
}

template <class real>
glm::dvec3 GridOutputs<real>::wildestPlace() {
    const NodeBox& box = context_.box;
    const auto velocities = context_.device.download(context_.velocities);
    const int wildest = std::ranges::max(std::views::iota(0, static_cast<int>(box.count())), {}, [&](int index) {
        const double speed = length(box.velocityIn(placeIn(box.cells, index), velocities));
        return std::isnan(speed) ? HUGE_VAL : speed;
    });
    return box.centerOf(placeIn(box.cells, wildest));
}

template class GridOutputs<float>;
template class GridOutputs<double>;

} // namespace spindrift
