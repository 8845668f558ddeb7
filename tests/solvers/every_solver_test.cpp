// What holds for every solver, on every back end.
#include "tests/support/backends.hpp"
#include "tests/support/particles.hpp"

namespace spindrift::test {
namespace {

struct Subject {
    std::string name;
    Scene scene;
    double tolerance; ///< of a position after the steps, as a share of the longest way that a particle went
};

constexpr int steps = 40;

std::vector<Subject> subjects() {
    // Where pairs lie exactly across a rod's axis, rounding would choose their way around it.
    return {{"sph", sceneOf(splash(), {"solid.3.cylinder.from=[0.2, 0.053, 0]"}), 1e-4},
            {"attractors", loadScene("attractors", {{"domain.spacing=0.05", "particles.lifetime=0.2"}}), 1e-5},
            {"galaxy", loadScene("galaxy", {{"domain.spacing=0.06"}}), 1e-5},
            {"marbles",
             sceneOf(particleSolver + tank({0.2, 0.2, 0.2}, 0.02) + "[particles]\nradius = 0.0098\n" +
                     swirling(box({0, 0, 0}, {0.2, 0.2, 0.1})) + solid(sphere({0.1, 0.1, 0}, 0.04))),
             3e-4}};
}

class EverySolver : public OnBackend {};

TEST_P(EverySolver, AgreesWithTheCpuInDoublePrecision) {
    const std::unique_ptr<Device> cpu = openDevice(optionsFor("cpu", Precision::Double)).device;
    for (const Subject& subject : subjects()) {
        Simulation exact(subject.scene, *cpu);
        Simulation simulation(subject.scene, device());
        const std::vector<ParticleState> start = exact.particles();
        exact.advanceSteps(steps);
        simulation.advanceSteps(steps);
        const std::vector<ParticleState> expected = exact.particles();
        const std::vector<ParticleState> found = simulation.particles();
        ASSERT_EQ(found.size(), start.size());
        double error = 0;
        double way = 0;
        for (std::size_t id = 0; id < start.size(); ++id) {
            error = worse(error, distance(found[id].position, expected.at(id).position));
            way = std::max(way, distance(start[id].position, expected[id].position));
        }
        std::cout << subject.name << ": " << error / way << '\n';
        EXPECT_LT(error / way, subject.tolerance) << subject.name;
    }
}

TEST_P(EverySolver, GoesOnToTheBitAfterOutputsAndRestoringAndAllocatesNothing) {
    std::vector<Subject> all = subjects();
    all.push_back({"grid", sceneOf(windyRoom()), 0});
    all.push_back({"lbm", sceneOf(windyTunnel()), 0});
    all.push_back({"flip", sceneOf(flipSolver + splash(), {"domain.spacing=0.03"}), 0});
    for (const Subject& subject : all) {
        Simulation straight(subject.scene, device());
        straight.advanceSteps(12);
        Simulation first(subject.scene, device());
        Simulation second(subject.scene, device());
        const std::size_t allocations = device().allocationCount();
        first.advanceSteps(5);
        first.statistics(first.time());
        EXPECT_NE(second.stateHash(), first.stateHash());
        second.restore(first.save());
        second.advanceSteps(3);
        second.statistics(second.time());
        second.advanceSteps(4);
        EXPECT_EQ(second.stateHash(), straight.stateHash()) << subject.name;
        EXPECT_EQ(device().allocationCount(), allocations);
    }
}

TEST_P(EverySolver, FollowsAFingerNoFasterThanItCanBear) {
    const std::string pool = tank({0.4, 0.2, 0.3}, 0.02) + fill(box({0, 0, 0}, {0.4, 0.2, 0.14}));
    const std::string lid =
        lbmBox({0.4, 0.2, 0.3}, 0.02) + "z_max = { velocity = [0, 1, 0] }\n[fluid]\nviscosity = 1e-4\n";
    for (const std::string& text :
         {pool, flipSolver + pool, particleSolver + pool, lid, lid + "[lbm]\nstorage = 32\n"}) {
        Simulation simulation(sceneOf(text), device());
        simulation.stir(Stirring{{0.2, 0, 0.07}, {1e6, 0, 0}, {0, 1, 0}});
        simulation.advanceSteps(1);
        glm::dvec2 fastest(0); // along x: at the finger, and far from it
        const auto note = [&](glm::dvec3 place, glm::dvec3 velocity) {
            const double way = std::hypot(place.x - 0.2, place.z - 0.07);
            fastest = max(fastest, velocity.x * glm::dvec2(way < 0.02, way > 0.15));
        };
        for (const ParticleState& particle : simulation.particles()) {
            note(particle.position, particle.velocity);
        }
        for (const CellState& cell : simulation.cells()) {
            note(cell.center, cell.velocity);
        }
        EXPECT_THAT(fastest.x, testing::AllOf(testing::Gt(0.05 + 2 * fastest.y), testing::Lt(2))) << text;
    }
}

RUN_ON(EverySolver, usualModes());

} // namespace
} // namespace spindrift::test
