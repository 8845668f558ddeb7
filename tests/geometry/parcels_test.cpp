#include "sim/geometry/parcels.hpp"
#include "spindrift/errors.hpp"
#include "tests/support/scenes.hpp"

#include <gmock/gmock.h>

#include <numbers>
#include <random>

namespace spindrift::test {
namespace {

using std::numbers::pi;

double volumeIn(const std::string& contents, double spacing = 0.02) {
    const Scene scene = sceneOf(tank({1, 1, 1}, spacing) + contents);
    const Parcels parcels(scene);
    double volume = 0;
    for (const Parcel& parcel : parcels.all()) {
        volume += parcel.volume;
    }
    return volume;
}

TEST(Parcels, HoldTheVolumeOfAnyBoxAtAnySpacing) {
    std::mt19937 random(3);
    const auto between = [&](double low, double high) { return std::uniform_real_distribution(low, high)(random); };
    for (int trial = 0; trial < 20; ++trial) {
        const glm::dvec3 low{between(0.05, 0.4), between(0.05, 0.4), between(0.05, 0.4)};
        const glm::dvec3 size{between(0.1, 0.5), between(0.1, 0.5), between(0.1, 0.5)};
        EXPECT_NEAR(volumeIn(fill(box(low, low + size)), between(0.02, 0.07)), size.x * size.y * size.z, 1e-9);
    }
}

TEST(Parcels, HoldTheVolumeOfASphereAndATiltedCylinder) {
    EXPECT_NEAR(volumeIn(fill(sphere({0.51, 0.5, 0.5}, 0.1))) / (4 * pi / 3 * 1e-3), 1, 0.003);
    EXPECT_NEAR(volumeIn(fill(cylinder({0.3, 0.3, 0.3}, {0.5, 0.4, 0.5}, 0.1))) / (pi * 0.01 * 0.3), 1, 0.003);
}

TEST(Parcels, CountOverlapsOnceAndLeaveOutSolidsAndWhatIsOutside) {
    EXPECT_NEAR(volumeIn(fill(box({0, 0, 0}, {0.6, 1, 0.5})) + fill(box({0.4, -5, 0}, {7, 1, 0.5})) +
                         solid(sphere({0.5, 0.5, 0.25}, 0.2))),
                0.5 - 4 * pi / 3 * 0.008, 1e-4);
}

TEST(Parcels, RefuseAFillThatHoldsNone) {
    EXPECT_THAT([] { volumeIn(fill(sphere({0.5, 0.5, 0.5}, 0.002))); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr("test.toml:8: [[fill]] holds no particle")));
}

} // namespace
} // namespace spindrift::test
