#include "tests/support/backends.hpp"
#include "tests/support/scenes.hpp"

namespace spindrift::test {
namespace {

class StillWater : public LongOnBackend {
protected:
    /// Checks the speed, and the pressure at some points, from 1.9 to 2 s. `levelAt` gives the depth of the water
    /// there.
    void expectAtRest(std::string text, const std::vector<glm::dvec3>& points,
                      const std::function<double(glm::dvec3)>& levelAt) {
        for (const glm::dvec3& point : points) {
            text += gauge("pressure", point);
        }
        Simulation simulation(sceneOf(text), device());
        double speedShare = 0;
        double pressureShare = 0;
        for (int sample = 0; sample <= 10; ++sample) {
            const double time = 1.9 + 0.01 * sample;
            simulation.advanceTo(time);
            speedShare =
                worse(speedShare, simulation.statistics(time).maxSpeed / std::sqrt(gravity * levelAt(points[0])));
            const std::vector<double> readings = simulation.gauges(time);
            for (std::size_t index = 0; index < points.size(); ++index) {
                const double level = levelAt(points[index]);
                pressureShare =
                    worse(pressureShare,
                          std::abs(readings[index] / waterWeight - std::max(level - points[index].z, 0.0)) / level);
            }
        }
        std::cout << "speed " << 100 * speedShare << " % of sqrt(g h), pressure off by " << 100 * pressureShare
                  << " % of rho g h\n";
        EXPECT_LT(speedShare, 0.01);
        EXPECT_LT(pressureShare, 0.01);
    }

    void expectAtRest(const std::string& text, const std::vector<glm::dvec3>& points, double level) {
        expectAtRest(text, points, [level](glm::dvec3) { return level; });
    }

    void expectAtRestAround(const std::string& solids, const std::vector<glm::dvec3>& points) {
        expectAtRest(tank({0.4, 0, 0.4}, 0.01) + fill(box({0, 0, 0}, {0.4, 0, 0.3})) + solids, points, 0.3);
    }

    /// 0.3 m of water up to x = 0.2, and 0.1 m beyond.
    void expectHeldBy(const std::string& wall, double width, double spacing) {
        const double y = width / 2;
        expectAtRest(
            tank({0.4, width, 0.4}, spacing) + fill(box({0, 0, 0}, {0.2, width, 0.3})) +
                fill(box({0.2, 0, 0}, {0.4, width, 0.1})) + wall,
            {{0.1999, y, 0}, {0.2001, y, 0}, {0.1999, y, 0.05}, {0.2001, y, 0.05}, {0.1999, y, 0.2}, {0.2001, y, 0.2}},
            [](glm::dvec3 point) { return point.x < 0.2 ? 0.3 : 0.1; });
    }
};

TEST_P(StillWater, StaysStillInATank) {
    expectAtRest(tank({0.24, 0.16, 0.4}, 0.016) + fill(box({0, 0, 0}, {0.24, 0.16, 0.32})),
                 {{0.12, 0.08, 0}, {0, 0, 0}, {0, 0.08, 0.1}, {0.24, 0.16, 0.2}, {0.12, 0.08, 0.16}}, 0.32);
}

TEST_P(StillWater, LetsSoundDieAwayInANarrowTank) {
    Simulation simulation(sceneOf(tank({0.12, 0.1, 0.4}, 0.02) + fill(box({0, 0, 0}, {0.12, 0.1, 0.32})) +
                                  gauge("pressure", {0.06, 0.05, 0})),
                          device());
    const auto swingFrom = [&](double start) {
        std::vector<double> readings;
        for (int sample = 0; sample < 20; ++sample) {
            simulation.advanceTo(start + 0.005 * sample);
            readings.push_back(simulation.gauges(start + 0.005 * sample)[0]);
        }
        return std::ranges::max(readings) - std::ranges::min(readings);
    };
    const double early = swingFrom(0.1);
    EXPECT_LT(swingFrom(1), 0.5 * early);
}

TEST_P(StillWater, StaysStillWhenNoExtentIsAMultipleOfTheSpacing) {
    expectAtRest(tank({0.413, 0, 0.4}, 0.02) + fill(box({0, 0, 0}, {0.413, 0, 0.29})),
                 {{0.2, 0, 0}, {0.413, 0, 0.1}, {0.2, 0, 0.15}}, 0.29);
}

TEST_P(StillWater, StaysStillAroundABlockAndABall) {
    expectAtRest(tank({0.24, 0.16, 0.4}, 0.016) + fill(box({0, 0, 0}, {0.24, 0.16, 0.32})) +
                     solid(box({0.05, 0.04, 0}, {0.13, 0.12, 0.08})) + solid(sphere({0.15, 0.08, 0.18}, 0.045)),
                 {{0.05, 0.08, 0}, {0.09, 0.08, 0.08}, {0.13, 0.12, 0.08}, {0.15, 0.08, 0.135}, {0.195, 0.08, 0.18}},
                 0.32);
}

TEST_P(StillWater, StaysStillInSharpAndBluntWedges) {
    expectAtRestAround(solid(sphere({0.08, 0, 0.05}, 0.05)) + solid(cylinder({0.3, 0, -0.2}, {0.8, 0, 0.1}, 0.2)),
                       {{0.15, 0, 0}, {0.08, 0, 0.1}});
}

TEST_P(StillWater, StaysStillAroundOverlappingBoxesAndAThinRod) {
    expectAtRestAround(solid(box({0.1, 0, 0}, {0.3, 0, 0.05})) + solid(box({0.2, 0, 0}, {0.4, 0, 0.1})) +
                           solid(sphere({0.1, 0, 0.17}, 0.012)),
                       {{0.2, 0, 0.05}, {0.3, 0, 0.1}, {0.1, 0, 0.182}});
}

TEST_P(StillWater, StaysStillAroundTheEdgesAndJointsOfPlates) {
    expectAtRestAround(solid(box({0.05, 0, 0.1}, {0.15, 0, 0.1})) + solid(box({0.05, 0, 0.1}, {0.05, 0, 0.2})) +
                           solid(box({0.22, 0, 0}, {0.22, 0, 0.08})) +
                           solid(cylinder({0.3, 0, 0.18}, {0.3001, 0, 0.1802}, 0.05)),
                       {{0.051, 0, 0.101}, {0.049, 0, 0.099}, {0.2199, 0, 0}, {0.22, 0, 0.09}});
}

TEST_P(StillWater, IsHeldAtTwoLevelsByAPlateOfNoThickness) {
    expectHeldBy(solid(box({0.2, 0, 0}, {0.2, 0.06, 0.4})), 0.06, 0.01);
}

TEST_P(StillWater, IsHeldAtTwoLevelsAcrossTheSeamOfTwoPlates) {
    expectHeldBy(solid(box({0.2, 0, 0}, {0.2, 0, 0.05})) + solid(box({0.2, 0, 0.05}, {0.2, 0, 0.4})), 0, 0.01);
}

TEST_P(StillWater, IsHeldAtTwoLevelsWhereAShelfJoinsThatSeam) {
    expectHeldBy(solid(box({0.2, 0, 0}, {0.2, 0, 0.04})) + solid(box({0.2, 0, 0.04}, {0.2, 0, 0.4})) +
                     solid(box({0.14, 0, 0.04}, {0.2, 0, 0.04})),
                 0, 0.01);
}

TEST_P(StillWater, GaugesReadItsHeightAndNothingInTheAir) {
    Simulation simulation(sceneOf(tank({0.4, 0, 0.4}, 0.01) + fill(box({0, 0, 0}, {0.4, 0, 0.253})) +
                                  solid(sphere({0.2, 0, 0.1}, 0.04)) + gauge("height", {0.05, 0, 0}) +
                                  gauge("height", {0, 0, 0}) + gauge("height", {0.2, 0, 0}) +
                                  gauge("pressure", {0, 0, 0.27})),
                          device());
    simulation.advanceTo(0.3);
    using testing::DoubleNear;
    EXPECT_THAT(simulation.gauges(0.3),
                testing::ElementsAre(DoubleNear(0.253, 0.001), DoubleNear(0.253, 0.001), DoubleNear(0.173, 0.001), 0));
}

RUN_ON(StillWater, usualModes());

} // namespace
} // namespace spindrift::test
