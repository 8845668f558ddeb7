#include "sim/solvers/lbm/tracers.hpp"

#include "spindrift/errors.hpp"

#include <fmt/format.h>

#include <random>

namespace spindrift {
namespace {

/// At random in the fills, which take turns, or else in the whole domain.
std::vector<glm::fvec4> seedTracers(const Scene& scene) {
    constexpr int mostMisses = 100000; // in a row
    std::mt19937 random(1);
    const auto share = [&] { return static_cast<double>(random()) / std::mt19937::max(); };
    const Bounds& domain = scene.domain.bounds;
    std::vector<glm::fvec4> homes;
    for (int misses = 0; std::ssize(homes) < scene.lbm.tracers;) {
        const Fill* fill = scene.fills.empty() ? nullptr : &scene.fills[homes.size() % scene.fills.size()];
        const Bounds bounds = fill != nullptr ? boundsOf(fill->shape).clippedTo(domain) : domain;
        const glm::dvec3 point = bounds.low + bounds.size() * glm::dvec3{share(), share(), share()};
        const auto covers = [&](const Solid& solid) { return signedDistance(solid.shape, point) < 0; };
        if ((fill == nullptr || signedDistance(fill->shape, point) < 1e-3 * scene.domain.spacing) &&
            std::ranges::none_of(scene.solids, covers)) {
            homes.emplace_back(point - domain.center(), 0);
            misses = 0;
        } else if (++misses > mostMisses) {
            throw InputError(
                fmt::format("{}: solids leave no room here for tracers", fill != nullptr ? fill->where : scene.name));
        }
    }
    return homes;
}

} // namespace

template <class real>
void Tracers<real>::start() {
    const std::vector<glm::fvec4> homes = seedTracers(context_.scene);
    homes_ = context_.device.upload(homes);
    places_ = context_.device.upload(homes);
    spare_ = context_.device.upload(homes);
}

template <class real>
void Tracers<real>::trace(double time, View<glm::fvec4> moved) const {
    const Domain& domain = context_.scene.domain;
    auto trace = context_.template kernel<kernels::lbm::Trace>();
    trace.dt = real(time - context_.clock.tracedUntil);
    trace.halfSize = 0.5 * domain.bounds.size();
    for (int face = 0; face < 6; ++face) {
        const bool isExit = domain.faces.at(face) == Surface::Open || domain.faceValues.at(face).velocity;
        (face % 2 == 0 ? trace.lowExits : trace.highExits)[face / 2] = isExit ? 1 : 0;
    }
    trace.returnHome = context_.scene.fills.empty() ? 0 : 1;
    trace.homes = homes_;
    trace.tracers = places_;
    trace.moved = moved;
    context_.device.launch(trace, places_.size());
}

template <class real>
void Tracers<real>::advance() {
    trace(context_.clock.end, spare_);
    std::swap(places_, spare_);
    if (!context_.ranks.isAlone() && places_.size() > 0) {
        std::vector<glm::fvec4> places = context_.device.download(places_);
        std::ranges::replace_if(places, [](glm::fvec4 place) { return place.w < 0; }, glm::fvec4(0));
        context_.ranks.merge(places);
        context_.device.write(places_, places.data());
    }
    context_.clock.tracedUntil = context_.clock.end;
}

template <class real>
PointView Tracers<real>::view(double time) const {
    const Lattice& lattice = context_.lattice;
    return {places_.size(), 0.4 * lattice.pitch(), lattice.speed > 0 ? 1.5 * lattice.speed : 1,
            [this, time](View<glm::fvec4> points) { trace(time, points); }};
}

template <class real>
std::vector<ParticleState> Tracers<real>::particles() {
    trace(context_.clock.end, spare_);
    std::vector<ParticleState> particles;
    for (int id = 0; const glm::fvec4 place : context_.device.download(spare_)) {
        if (!(place.w < 0)) {
            particles.push_back({id, glm::dvec3(place) + context_.scene.domain.bounds.center()});
        }
        ++id;
    }
    return particles;
}

template class Tracers<float>;
template class Tracers<double>;

} // namespace spindrift
