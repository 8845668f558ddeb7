#include "sim/solvers/lbm/outputs.hpp"

#include "sim/solvers/lbm/tally.hpp"

namespace spindrift {

namespace lbm = kernels::lbm;

template <class real>
void LbmOutputs<real>::placeProbes(const std::vector<Probe>& probes) {
    constexpr int weighers = 8192;
    Device& device = context_.device;
    points_ = probes;
    probes_ = device.upload(centeredProbes<real>(probes, context_.scene.domain));
    samples_ = device.allocate<vec4>(probes_.size());
    forces_ = device.allocate<vec4>(context_.scene.solids.empty() ? 0 : weighers);
    torques_ = device.allocate<vec4>(forces_.size());
}

template <class real>
std::vector<glm::vec<4, real>> LbmOutputs<real>::probe(Moment moment, bool averaged) {
    auto probe = context_.template kernel<lbm::Probe>(moment);
    probe.averaged = averaged ? 1 : 0;
    probe.probes = probes_;
    probe.samples = samples_;
    context_.device.launch(probe, probes_.size());
    std::vector<vec4> samples = context_.device.download(samples_);
    context_.ranks.merge(samples);
    return samples;
}

template <class real>
std::vector<Sample> LbmOutputs<real>::sampleProbes(double blend) {
    const std::vector<vec4> before = probe(Moment::Before, false);
    const std::vector<vec4> after = probe(Moment::After, false);
    const std::vector<vec4> means = context_.clock.averagedSeconds > 0 ? probe(Moment::After, true) : after;
    std::vector<Sample> samples;
    for (std::size_t index = 0; index < points_.size(); ++index) {
        const glm::dvec4 sample = points_[index].averaged ? means[index] : mix(before[index], after[index], blend);
        const double scale = points_[index].quantity == Quantity::Pressure ? context_.scene.fluid.density : 1;
        samples.push_back({sample.w, scale * glm::dvec3(sample)});
    }
    return samples;
}

// The images of a solid across periodic faces have its name, and bear part of its load.
template <class real>
void LbmOutputs<real>::weigh(int solid, SolidState& state) {
    const Scene& scene = context_.scene;
    const NodeBox& box = context_.lattice.box;
    const double newtons = scene.fluid.density * box.volume() / (context_.clock.dt * context_.perSpeed());
    auto weigh = context_.template kernel<lbm::Weigh>(Moment::Before);
    weigh.stride = forces_.size();
    weigh.forces = forces_;
    weigh.torques = torques_;
    const std::vector<int>& bodies = context_.surroundings.bodies().solids();
    for (int part = solid; part < std::ssize(scene.solids); ++part) {
        const Solid& each = scene.solids[part];
        if (part == solid || (each.isImage && each.name == scene.solids[solid].name)) {
            weigh.owner = each.moves() ? static_cast<int>(std::ranges::find(bodies, part) - bodies.begin())
                                       : weigh.firstFixedOwner + context_.surroundings.walls().faceCount + part;
            const glm::dvec3 shift = each.isImage ? each.shape.pose.value_or(Pose()).shift : glm::dvec3(0);
            weigh.pivot = state.center + shift - scene.domain.bounds.center();
            context_.device.launch(weigh, weigh.stride);
            std::vector loads{LbmTally<real>::sumOf(context_.device.download(forces_)),
                              LbmTally<real>::sumOf(context_.device.download(torques_))};
            context_.ranks.add(loads);
            state.force += newtons * glm::dvec3(loads[0]);
            state.moment += newtons * glm::dvec3(loads[1]);
        }
    }
}

template <class real>
std::vector<SolidState> LbmOutputs<real>::solids(double blend, bool weighed) {
    std::vector<SolidState> solids = context_.surroundings.solidsAt(blend);
    for (const int solid : weighed ? context_.surroundings.bodies().solids() : std::vector<int>()) {
        if (std::ranges::contains(context_.scene.gauges, solid, &Gauge::solid)) {
            weigh(solid, solids[solid]);
        }
    }
    return solids;
}

// Within a step the fluid moves too little to see.
template <class real>
FieldView LbmOutputs<real>::view() const {
    const Scene& scene = context_.scene;
    const bool hasMeans = context_.clock.averagedSeconds > 0;
    const auto writer = [&](auto show, bool averaged) {
        show.averaged = averaged && hasMeans ? 1 : 0;
        return [&device = context_.device, show](auto values) mutable {
            show.values = values;
            device.launch(show, values.size);
        };
    };
    auto show = context_.template kernel<lbm::Show>();
    show.quantity = std::to_underlying(shownQuantityOf(scene));
    auto flow = context_.template kernel<lbm::ShowFlow>();
    flow.density = real(scene.fluid.density);
    FieldView field = fieldViewOf(scene, context_.lattice.box, {.speed = context_.lattice.speed});
    field.cells = context_.lattice.heldCells();
    field.layers = context_.lattice.layers;
    field.write = writer(show, scene.fieldLook.averaged);
    field.writeFlow = writer(flow, false);
    if (scene.lbm.averageFrom) {
        field.writeMeanFlow = writer(flow, true);
    }
    return field;
}

template <class real>
std::vector<CellState> LbmOutputs<real>::cells() {
    const NodeBox& box = context_.lattice.box;
    const double density = context_.scene.fluid.density;
    // A mean over no time at all is the present flow.
    Buffer<vec4> present = context_.device.template allocate<vec4>(context_.lattice.cellCount());
    auto average = context_.template kernel<lbm::Average>();
    average.share = 1;
    average.means = present;
    context_.device.launch(average, present.size());
    const std::vector<vec4> flows = context_.device.download(present);
    const std::vector<vec4> means =
        context_.clock.averagedSeconds > 0 ? context_.device.download(context_.means) : flows;
    std::vector<CellState> cells;
    cells.reserve(flows.size());
    const Range own = context_.lattice.ownCells();
    for (int index = own.first; index < own.first + own.count; ++index) {
        const glm::dvec4 flow = flows[index];
        const glm::dvec4 mean = means[index];
        cells.push_back({.center = box.centerOf(context_.lattice.cellAt(index)),
                         .velocity = flow,
                         .pressure = density * flow.w,
                         .meanVelocity = mean,
                         .meanPressure = density * mean.w});
    }
    return cells;
}

template class LbmOutputs<float>;
template class LbmOutputs<double>;

} // namespace spindrift
