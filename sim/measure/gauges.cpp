#include "sim/measure/gauges.hpp"

#include "spindrift/errors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace spindrift {
namespace {

constexpr std::size_t mostProbes = 1 << 22;
constexpr double surfaceShare = 0.5;

/// A gauge in the air reads zero. It fades in, so that a passing drop or surface makes no jump.
glm::dvec3 readingOf(const Sample& sample) {
    return sample.value * glm::smoothstep(0.5 * surfaceShare, surfaceShare, sample.liquidShare);
}

glm::dvec3 readingOf(const SolidState& solid, GaugeKind kind) {
    if (kind == GaugeKind::Position) {
        return solid.center;
    }
    return kind == GaugeKind::Force ? solid.force : solid.moment;
}

} // namespace

Gauges::Gauges(const Scene& scene) : scene_(scene) {
    const std::map<GaugeKind, Quantity> atPoints{{GaugeKind::Pressure, Quantity::Pressure},
                                                 {GaugeKind::Velocity, Quantity::Velocity},
                                                 {GaugeKind::Smoke, Quantity::Smoke},
                                                 {GaugeKind::Temperature, Quantity::Temperature}};
    for (std::size_t gauge = 0; gauge < scene.gauges.size(); ++gauge) {
        const GaugeKind kind = scene.gauges[gauge].kind;
        if (kind == GaugeKind::Height) {
            addLine(gauge);
        } else if (atPoints.contains(kind)) {
            spans_.push_back({gauge, probes_.size(), 1});
            probes_.push_back({scene.gauges[gauge].at, atPoints.at(kind), scene.gauges[gauge].averaged});
        }
        if (probes_.size() > mostProbes) {
            throw InputError(
                fmt::format("{}: the height gauges are together more than {} spacings long", scene.name, mostProbes));
        }
    }
}

void Gauges::addLine(std::size_t gauge) {
    const Bounds& domain = scene_.domain.bounds;
    std::vector<glm::dvec2> solids{{domain.high.z, domain.high.z}};
    for (const Solid& solid : scene_.solids) {
        if (!solid.moves() && !solid.isImage) {
            solids.append_range(verticalCrossings(solid.shape, scene_.gauges[gauge].at, 1e-3 * scene_.domain.spacing));
        }
    }
    std::ranges::sort(solids, {}, [](glm::dvec2 crossing) { return crossing.x; });
    double bottom = domain.low.z;
    for (const glm::dvec2 solid : solids) {
        if (bottom < solid.x && solid.x <= domain.high.z) {
            addStretch(gauge, bottom, solid.x);
        }
        bottom = std::max(bottom, solid.y);
    }
}

void Gauges::addStretch(std::size_t gauge, double bottom, double top) {
    const glm::dvec3 at = scene_.gauges[gauge].at;
    const double intervals = std::ceil((top - bottom) / scene_.domain.spacing);
    spans_.push_back({gauge, probes_.size(), static_cast<std::size_t>(intervals) + 1});
    for (std::size_t probe = 0; probe < spans_.back().count; ++probe) {
        probes_.push_back({{at.x, at.y, glm::mix(bottom, top, static_cast<double>(probe) / intervals)}});
    }
}

std::vector<double> Gauges::read(Solver& solver, double blend) const {
    const std::vector<Sample> samples = probes_.empty() ? std::vector<Sample>() : solver.sampleProbes(blend);
    std::vector<glm::dvec3> values(scene_.gauges.size(), glm::dvec3(0));
    for (const Span& span : spans_) {
        if (scene_.gauges[span.gauge].kind != GaugeKind::Height) {
            values[span.gauge] = readingOf(samples[span.first]);
        }
        for (std::size_t probe = span.first + 1; probe < span.first + span.count; ++probe) {
            // Froth and thin sheets count by the liquid that they hold.
            values[span.gauge].x += std::midpoint(samples[probe - 1].liquidShare, samples[probe].liquidShare) *
                                    (probes_[probe].at.z - probes_[probe - 1].at.z);
        }
    }
    const auto isLoad = [](const Gauge& gauge) {
        return gauge.kind == GaugeKind::Force || gauge.kind == GaugeKind::Moment;
    };
    std::vector<SolidState> solids;
    std::vector<double> readings;
    int region = 0;
    for (std::size_t index = 0; index < values.size(); ++index) {
        const Gauge& gauge = scene_.gauges[index];
        glm::dvec3 value = values[index];
        if (gauge.kind == GaugeKind::Volume) {
            value.x = solver.volumeWithin(blend, region++);
        } else if (gauge.solid >= 0) {
            if (solids.empty()) {
                solids = solver.solids(blend, std::ranges::any_of(scene_.gauges, isLoad));
            }
            value = readingOf(solids[gauge.solid], gauge.kind);
        }
        for (int axis = 0; axis < (gauge.isVector() ? 3 : 1); ++axis) {
            readings.push_back(value[axis]);
        }
    }
    return readings;
}

} // namespace spindrift
