#include "tests/reference/sph_reference.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/scenes.hpp"

namespace spindrift::test {
namespace {

constexpr double spacing = 0.02;

reference::SphParticles particlesOf(Simulation& simulation) {
    reference::SphParticles particles;
    for (const ParticleState& particle : simulation.particles()) {
        particles.push_back({particle.position, particle.velocity, particle.mass, particle.density});
    }
    return particles;
}

/// The largest difference between two sets in position, velocity and density.
glm::dvec3 difference(const reference::SphParticles& first, const reference::SphParticles& second) {
    glm::dvec3 most(0);
    for (std::size_t index = 0; index < first.size(); ++index) {
        const reference::SphParticle& a = first[index];
        const reference::SphParticle& b = second.at(index);
        most = worse(most, {distance(a.position, b.position), distance(a.velocity, b.velocity),
                            std::abs(a.density - b.density)});
    }
    return most;
}

class OneStep : public OnBackend {
protected:
    /// Holds each step's error to a share of what that step changes, while the particles swirl out of their lattice.
    void expectAgreement(const std::string& text, std::vector<glm::dvec4> walls, int steps, double share,
                         double viscosity = 4e-3) {
        Simulation simulation(
            sceneOf(text + fmt::format("[fluid]\ndensity = 900\nviscosity = {}\n[sph]\nsound_speed = 20\n", viscosity)),
            device());
        const double artificial = 0.03 * 2 * spacing * 20 / (2 * (simulation.scene().domain.dimensions() + 2));
        const reference::SphCase setup{simulation.scene().domain.dimensions(),
                                       spacing,
                                       2 * spacing,
                                       900,
                                       20,
                                       std::max(viscosity, artificial),
                                       viscosity,
                                       0.1,
                                       {0, 0, -gravity},
                                       std::move(walls)};
        reference::SphStepper stepper(setup, simulation.particles().size());
        glm::dvec3 error(0);
        while (simulation.steps() < steps) {
            const reference::SphParticles before = particlesOf(simulation);
            const double start = simulation.time();
            simulation.advanceSteps(1);
            const reference::SphParticles after = particlesOf(simulation);
            error = worse(error, difference(after, stepper.step(before, simulation.time() - start)) /
                                     difference(after, before));
        }
        std::cout << "errors in position, velocity and density, over the step's change: " << toml(error) << '\n';
        EXPECT_LT(error.x, share);
        EXPECT_LT(error.y, share);
        EXPECT_LT(error.z, share);
    }

    static std::string swirl(double speed) {
        return fmt::format(R"x(velocity = ["{0}*sin(30*z+9*x)", "{0}*cos(25*x)", "{0}*sin(20*x+14*y)"])x"
                           "\n",
                           speed);
    }
};

TEST_P(OneStep, OfAFreeDropAgreesWithTheReference) {
    expectAgreement(tank({0.6, 0.6, 0.6}, spacing) + fill(sphere({0.3, 0.3, 0.3}, 0.11)) + swirl(0.6), {}, 60,
                    isDouble() ? 1e-8 : 2e-4);
}

TEST_P(OneStep, OfAFlatDropAgreesWithTheReference) {
    expectAgreement(tank({1, 0, 1}, spacing) + fill(sphere({0.5, 0, 0.5}, 0.25)) + swirl(0.6), {}, 60,
                    isDouble() ? 1e-8 : 2e-4);
}

TEST_P(OneStep, WithArtificialViscosityAgreesWithTheReference) {
    for (const double width : {0.0, 0.6}) {
        expectAgreement(tank({0.6, width, 0.6}, spacing) + fill(sphere({0.3, width / 2, 0.3}, 0.11)) + swirl(0.6), {},
                        20, isDouble() ? 1e-8 : 2e-4, 5e-4);
    }
}

// The solver interpolates the walls' integrals in a table, which limits the agreement.
TEST_P(OneStep, InATankAgreesWithTheReference) {
    expectAgreement(tank({0.2, 0.18, 0.3}, spacing) + fill(box({0, 0, 0}, {0.2, 0.18, 0.16})) + swirl(0.1),
                    {{1, 0, 0, 0}, {-1, 0, 0, 0.2}, {0, 1, 0, 0}, {0, -1, 0, 0.18}, {0, 0, 1, 0}}, 10, 1e-3);
}

// The plain kernels' spray, clumps and solids are what a schedule is most likely to get wrong.
TEST_P(OneStep, OfTheTunedScheduleAgreesWithThePlainKernel) {
    if (GetParam().checked) {
        GTEST_SKIP() << "the checked mode has no tuned schedule";
    }
    if (GetParam().backend == "gl-fragment") {
        GTEST_SKIP() << "fragment shaders run the plain kernels";
    }
    DeviceOptions options = GetParam();
    options.tuned = false;
    const std::unique_ptr<Device> plainDevice = openDevice(options).device;
    for (const std::string support : {"2.5", "4", "5"}) {
        Simulation tuned(sceneOf(splash(), {"sph.support=" + support, "domain.faces.x_max='open'"}), device());
        Simulation plain(tuned.scene(), *plainDevice);
        for (const double time : {0.0, 0.04, GetParam().checked || isSoftwareGl() ? 0.05 : 0.2}) {
            tuned.advanceTo(time);
            plain.restore(tuned.save());
            const reference::SphParticles before = particlesOf(plain);
            tuned.advanceSteps(1);
            plain.advanceSteps(1);
            const glm::dvec3 error = difference(particlesOf(tuned), particlesOf(plain));
            EXPECT_LT(error.y, 1e-5) << "m/s; support " << support << " at " << time << " s";
            EXPECT_LT(error.z, 1e-3) << "kg/m^3; support " << support << " at " << time << " s";
            EXPECT_GT(difference(particlesOf(plain), before).y, 1e-3);
        }
    }
}

TEST_P(OneStep, OfMillionsOfParticlesAgreesWithThePlainKernel) {
    if (GetParam().backend != "cuda") {
        GTEST_SKIP() << "only on CUDA does the schedule change at this size";
    }
    DeviceOptions options = GetParam();
    options.tuned = false;
    const std::unique_ptr<Device> plainDevice = openDevice(options).device;
    for (const double depth : {0.5, 0.9}) {
        Simulation tuned(sceneOf(tank({2, 1.5, 1}, 0.01) + fill(box({0, 0, 0}, {2, 1.5, depth})) + swirl(0.1) +
                                 solid(sphere({1, 0.7, 0.2}, 0.25))),
                         device());
        Simulation plain(tuned.scene(), *plainDevice);
        tuned.advanceSteps(1);
        plain.advanceSteps(1);
        const glm::dvec3 error = difference(particlesOf(tuned), particlesOf(plain));
        EXPECT_LT(error.y, 1e-5) << "m/s";
        EXPECT_LT(error.z, 1e-3) << "kg/m^3";
    }
}

RUN_ON(OneStep, allModes());

} // namespace
} // namespace spindrift::test
