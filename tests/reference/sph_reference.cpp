#include "tests/reference/sph_reference.hpp"

#include <cmath>
#include <numbers>
#include <utility>

namespace reference {
namespace {

using glm::dvec3;
using std::numbers::pi;

double kernelScale(const SphCase& setup) {
    return setup.dimensions == 3 ? 21 / (16 * pi * std::pow(setup.h, 3)) : 7 / (4 * pi * setup.h * setup.h);
}

double kernel(const SphCase& setup, double r) {
    const double q = r / setup.h;
    return q < 2 ? kernelScale(setup) * std::pow(1 - q / 2, 4) * (2 * q + 1) : 0;
}

double kernelDerivative(const SphCase& setup, double r) {
    const double q = r / setup.h;
    return q < 2 ? -5 * q * kernelScale(setup) * std::pow(1 - q / 2, 3) / setup.h : 0;
}

double pressureOf(const SphCase& setup, double density) {
    return setup.soundSpeed * setup.soundSpeed * (density - setup.restDensity) *
           std::pow(density / setup.restDensity, 2);
}

/// The b of docs/methods.md, from the work that friction does on a lattice under each of two strains.
double reliefOf(const SphCase& setup) {
    constexpr int side = 17;
    double least = HUGE_VAL;
    for (const glm::dmat3& strain : {glm::dmat3(0, 0, 1, 0, 0, 0, 1, 0, 0), glm::dmat3(1, 0, 0, 0, 0, 0, 0, 0, -1)}) {
        double work = 0;
        double moment = 0;
        for (int site = 0; site < side * side * side; ++site) {
            const dvec3 at = setup.spacing * dvec3(glm::ivec3(site, site / side, site / side / side) % side - side / 2);
            if (const double r = length(at); r > 0 && (setup.dimensions == 3 || at.y == 0)) {
                const double own = kernelDerivative(setup, r) * std::pow(dot(at, strain * at), 2) / std::pow(r, 3);
                work += own;
                moment += own * r * r;
            }
        }
        least = std::min(least, work / moment);
    }
    return 0.99 * (1 - setup.physicalViscosity / setup.viscosity) * least;
}

SphRates pairRates(const SphCase& setup, double relief, const SphParticles& all, const SphParticle& a) {
    SphRates rates;
    for (const SphParticle& b : all) {
        const dvec3 apart = a.position - b.position;
        const double r = length(apart);
        if (r == 0) {
            continue;
        }
        const dvec3 gradient = kernelDerivative(setup, r) * apart / r;
        const dvec3 relative = a.velocity - b.velocity;
        const double pressures = pressureOf(setup, a.density) / (a.density * a.density) +
                                 pressureOf(setup, b.density) / (b.density * b.density);
        const double viscous = 2 * (setup.dimensions + 2) * setup.viscosity * (1 - relief * r * r) *
                               dot(relative, apart) / (setup.restDensity * r * r);
        rates.acceleration += b.mass * (viscous - pressures) * gradient;

        const double hydrostatic =
            setup.restDensity * dot(setup.gravity, apart) / (setup.soundSpeed * setup.soundSpeed);
        rates.densityRate += b.mass * dot(relative, gradient) +
                             2 * setup.delta * setup.h * setup.soundSpeed * (a.density - b.density - hydrostatic) *
                                 dot(apart, gradient) / (r * r) * b.mass / setup.restDensity;
    }
    return rates;
}

/// Sums over the liquid that would lie behind a wall, in layers a spacing apart.
struct Behind {
    double share = 0;
    double push = 0;
    double moment = 0;
    double friction = 0;
};

Behind behindWall(const SphCase& setup, double gap) {
    constexpr int steps = 400;
    const double dr = 2 * setup.h / steps;
    Behind sums;
    for (int layer = 0; layer * setup.spacing < 2 * setup.h; ++layer) {
        const double depth = gap + (layer + 0.5) * setup.spacing;
        for (int ring = 0; ring < steps; ++ring) {
            const double aside = (ring + 0.5) * dr;
            const double volume = (setup.dimensions == 3 ? 2 * pi * aside : 2) * dr * setup.spacing;
            const double r = std::hypot(aside, depth);
            const double push = -volume * kernelDerivative(setup, r) * depth / r;
            sums.share += volume * kernel(setup, r);
            sums.push += push;
            sums.moment += push * depth;
            sums.friction += push * depth * depth / (r * r);
        }
    }
    return sums;
}

constexpr double theta = 0.6; ///< the share of the step at which rates are taken

SphParticle advance(const SphCase& setup, const SphParticle& particle, const SphRates& rates, double dt,
                    double& excess) {
    const auto gapTo = [&](const glm::dvec4& wall) { return dot(wall, glm::dvec4(particle.position, 1)); };
    std::vector<Behind> behind;
    double open = 1;
    dvec3 logSlope(0);
    dvec3 weight = setup.gravity;
    for (const glm::dvec4& wall : setup.walls) {
        const Behind sums = behind.emplace_back(behindWall(setup, gapTo(wall)));
        const dvec3 slope = dvec3(wall) * sums.push / (1 - sums.share);
        weight +=
            dvec3(wall) * dot(dvec3(wall), setup.gravity) * (sums.share - sums.moment) / (1 - sums.share) +
            4 * setup.h * setup.h / 15 * (slope * dot(logSlope, setup.gravity) + logSlope * dot(slope, setup.gravity));
        logSlope += slope;
        open *= 1 - sums.share;
    }
    SphParticle next = particle;
    next.velocity += dt * (rates.acceleration / open + weight);
    const double unwalled = (particle.density + dt * rates.densityRate / open) / setup.restDensity - 1;

    const dvec3 normal = 2 * particle.density / setup.restDensity * logSlope;
    const double stiffness = setup.soundSpeed * setup.soundSpeed;
    const double before = particle.density / setup.restDensity - 1;
    const dvec3 unpushed = next.velocity;
    double compression = unwalled;
    for (int iteration = 0; iteration < 200; ++iteration) {
        next.velocity = unpushed + dt * stiffness * std::max(std::lerp(before, compression, theta), 0.0) * normal;
        const double implied = unwalled - dt * dot(normal, (1 - theta) * particle.velocity + theta * next.velocity);
        compression = (compression + implied) / 2;
    }
    compression = std::max(compression, std::min(unwalled, 0.0));
    const double relief = std::min(excess * dt * setup.soundSpeed / (8 * setup.h), std::max(compression, 0.0));
    excess += (compression - unwalled) / 2 - relief;
    next.density = setup.restDensity * (1 + compression - relief);

    for (std::size_t index = 0; index < setup.walls.size(); ++index) {
        const dvec3 across(setup.walls[index]);
        const double rate = 2 * (setup.dimensions + 2) * setup.viscosity * behind[index].friction /
                            (gapTo(setup.walls[index]) * (1 - behind[index].share));
        next.velocity -= across * dot(across, next.velocity) * (1 - 1 / (1 + dt * rate));
    }
    next.position += dt * (particle.velocity + next.velocity) / 2.0;
    return next;
}

} // namespace

SphParticles SphStepper::step(const SphParticles& now, double dt) {
    SphParticles next;
    const double relief = reliefOf(setup_);
    const double lead = lastDt_ > 0 ? theta * dt / lastDt_ : 0;
    for (std::size_t index = 0; index < now.size(); ++index) {
        const SphRates present = pairRates(setup_, relief, now, now[index]);
        const SphRates last = std::exchange(lastRates_[index], present);
        const SphRates mean{(1 + lead) * present.acceleration - lead * last.acceleration,
                            (1 + lead) * present.densityRate - lead * last.densityRate};
        next.push_back(advance(setup_, now[index], mean, dt, excess_[index]));
    }
    lastDt_ = dt;
    return next;
}

} // namespace reference
