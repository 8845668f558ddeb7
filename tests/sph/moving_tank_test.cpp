#include "spindrift/errors.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/command.hpp"

namespace spindrift::test {
namespace {

class MovingTank : public OnBackend {};

// Seen from outside, nothing that the tank does may touch a drop that touches no wall.
TEST_P(MovingTank, LeavesAFreeDropOnItsParabola) {
    Simulation simulation(sceneOf(tank({2, 2, 2}, 0.02) + fill(box({1.2, 0.7, 1.1}, {1.22, 0.72, 1.12})) +
                                  "[domain.motion]\ntranslate = ['0.3 * t^2', '0.1 * (1 - cos(9 * t))', '-t^3']\n"
                                  "rotate = ['200 * t^2', '-300 * t^3', '30 + 400 * t^2']\npivot = [1, 1.2, 0.8]\n"
                                  "[time]\nend = 0.31\n"),
                          device());
    const auto seenFromOutside = [&] {
        const double t = simulation.time();
        glm::dvec3 point = simulation.particles().at(0).position - glm::dvec3(1, 1.2, 0.8);
        const glm::dvec3 angles = radians(glm::dvec3(200 * t * t, -300 * t * t * t, 30 + 400 * t * t));
        for (int axis = 0; axis < 3; ++axis) {
            const int u = (axis + 1) % 3;
            const int v = (axis + 2) % 3;
            const glm::dvec3 old = point;
            point[u] = old[u] * std::cos(angles[axis]) - old[v] * std::sin(angles[axis]);
            point[v] = old[u] * std::sin(angles[axis]) + old[v] * std::cos(angles[axis]);
        }
        return point + glm::dvec3(1, 1.2, 0.8) + glm::dvec3(0.3 * t * t, 0.1 * (1 - std::cos(9 * t)), -t * t * t);
    };
    const glm::dvec3 start = seenFromOutside();
    simulation.advanceTo(0.3);
    const glm::dvec3 expected = start - glm::dvec3(0, 0, gravity / 2 * simulation.time() * simulation.time());
    std::cout << "off by " << distance(seenFromOutside(), expected) << " m\n";
    EXPECT_LT(distance(seenFromOutside(), expected), 5e-4);

    const glm::vec4 drawn = std::get<PointView>(simulation.view(simulation.time())).tankPose *
                            glm::vec4(simulation.particles()[0].position - 1.0, 1);
    EXPECT_LT(distance(glm::dvec3(drawn) + 1.0, seenFromOutside()), 1e-6);
}

TEST_P(MovingTank, ThatAcceleratesSteadilyIsAStillOneUnderOtherGravity) {
    const std::string text =
        tank({0.2, 0, 0.2}, 0.01) + fill(box({0, 0, 0.01}, {0.2, 0, 0.1})) + "[sph]\nsound_speed = 20\n";
    Simulation carried(
        sceneOf(text, {"fluid.gravity=[0, 0, 0]", "domain.motion.translate=['1.5 * t^2', 0, '4 * t^2']"}), device());
    Simulation still(sceneOf(text, {"fluid.gravity=[-3, 0, -8]"}), device());
    for (Simulation* simulation : {&carried, &still}) {
        simulation->advanceSteps(20);
    }
    // Both start alike from here, so that neither's first pressure counts.
    carried.restore(still.save());
    for (Simulation* simulation : {&carried, &still}) {
        simulation->advanceSteps(130);
    }
    const std::vector<ParticleState> expected = still.particles();
    for (const ParticleState& particle : carried.particles()) {
        ASSERT_LT(distance(particle.position, expected.at(particle.id).position), 1e-6);
        ASSERT_NEAR(particle.density, expected[particle.id].density, 1e-2);
    }
}

RUN_ON(MovingTank, allModes());

class ShakenTank : public LongOnBackend {};

TEST_P(ShakenTank, LetsNothingThroughItsWallsOrAPlateAndRepeatsToTheBit) {
    const Scene scene = sceneOf(
        tank({0.4, 0, 0.3}, 0.01) + fill(box({0, 0, 0}, {0.2, 0, 0.12})) + solid(box({0.2, 0, 0}, {0.2, 0, 0.3})) +
            "[domain.motion]\ntranslate = ['t < 1 ? 0.05 * sin(25 * t) : 0.05 * sin(25)', 0, 0]\n"
            "rotate = [0, '180 * t', 0]\n[time]\nend = 1.5\n",
        {"domain.faces.z_max='wall'"});
    Simulation simulation(scene, device());
    Snapshot early;
    for (int sample = 1; sample <= 30; ++sample) {
        simulation.advanceTo(0.05 * sample);
        early = sample == 3 ? simulation.save() : early;
        ASSERT_EQ(simulation.particles().size(), 240);
        for (const ParticleState& particle : simulation.particles()) {
            ASSERT_TRUE(Bounds({{0, 0, 0}, {0.2, 0, 0.3}}).contains(particle.position));
        }
    }
    ASSERT_GT(simulation.steps(), 4096) << "so that the ring of samples turns";
    const std::uint64_t hash = simulation.stateHash();
    simulation.restore(early);
    simulation.advanceTo(1.5);
    EXPECT_EQ(simulation.stateHash(), hash);
}

RUN_ON(ShakenTank, usualModes());

TEST(MotionTable, IsFollowedThroughItsRowsWithoutOvershootAndHeldBeyondThem) {
    MotionSettings settings;
    settings.table = std::make_shared<Columns>(
        Columns{{"t", {1, 2, 2.5, 6}}, {"x", {0, 1, 1, 1}}, {"z", {2, 4, 5, 12}}, {"rz", {90, 90, 90, 90}}});
    Motion motion(settings, glm::dvec3(0), false);
    double reached = 0;
    for (int tenth = 0; tenth <= 80; ++tenth) {
        const double time = tenth / 10.0;
        const glm::dvec3 point = motion.at(time)({1, 0, 0});
        EXPECT_NEAR(point.z, 2 * std::clamp(time, 1.0, 6.0), 1e-12);
        EXPECT_NEAR(point.y, 1, 1e-12);
        EXPECT_THAT(point.x, testing::AllOf(testing::Ge(reached - 1e-12), testing::Le(1 + 1e-12)));
        reached = point.x;
    }
    EXPECT_NEAR(motion.at(2).shift.x, 1, 1e-12);
}

TEST_F(Command, ReadsATableAsSpreadsheetsSaveIt) {
    const auto read = [&](const std::string& table) {
        writeFile(path("roll.csv"), table);
        return readCsv(path("roll.csv"), {"t"}, {"ry"});
    };
    for (const char* table :
         {"t,ry\r0,1.5\r2,-3\r", "T;Ry\r\n0;1,5\r\n2;-3\r\n", "t;ry\n0;1.5\n2;-3", "\nt\try\n0\t1.5\n2\t-3"}) {
        EXPECT_EQ(read(table), (Columns{{"t", {0, 2}}, {"ry", {1.5, -3}}})) << table;
    }
    EXPECT_EQ(read("t,ry,spare\n0,1.5,\n2,-3,7").at("ry"), (std::vector{1.5, -3.0}));
    for (const char* table : {"t,ry\n0,", "t\try\n0\t1,234", "t;ry\n0;1.234,5", "t,T\n0,1"}) {
        EXPECT_THROW(read(table), InputError) << table;
    }
}

TEST_F(Command, DrivesATankFromATableAndNamesWhatIsWrongWithAMotion) {
    const auto run = [&](const std::string& motion) {
        return spindrift({"run", "small.toml", "-o", "out", "--overwrite", "--set", "domain.motion=" + motion});
    };
    const auto runTable = [&](const std::string& table) {
        writeFile(path("roll.csv"), table);
        return run("{table='roll.csv'}");
    };
    ASSERT_THAT(run("{rotate=[0, '100 * t', 0]}"), exitsWith(0));
    const double energy = readCsv(path("out/stats.csv"))["kinetic_energy"].back();
    ASSERT_THAT(runTable("t,ry\n0,0\n1,100\n"), exitsWith(0));
    EXPECT_NEAR(readCsv(path("out/stats.csv"))["kinetic_energy"].back() / energy, 1, 1e-4);
    EXPECT_THAT(spindrift({"check", "out/scene.toml"}), exitsWith(0));

    EXPECT_THAT(runTable("t,roll\n0,0\n"), exitsWith(2, R"(unknown column "roll")"));
    EXPECT_THAT(runTable("t\n0\n1\n"), exitsWith(2, "t is the only column"));
    EXPECT_THAT(runTable("t,x,Remarks\n0,0,fine\n"), exitsWith(2, R"(not a number, in the column "Remarks")"));
    EXPECT_THAT(runTable("t,x\n0,\n"), exitsWith(2, "fill each of them"));
    EXPECT_THAT(runTable("t,x\n0,0\n1,1\n1,2\n"), exitsWith(2, "t must rise"));
    EXPECT_THAT(run("{rotate=['t', 0, 0]}"), exitsWith(2, "only about y"));
    EXPECT_THAT(run("{translate=['sqrt(0.05 - t)', 0, 0]}"), exitsWith(2, "not a number at t = 0.05"));
}

} // namespace
} // namespace spindrift::test
