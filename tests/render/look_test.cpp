// The looks of fields, colour maps and the camera's paths.
#include "kernels/draw/kernels.hpp"
#include "render/renderer.hpp"
#include "sim/device/gl/headless_context.hpp"
#include "spindrift/errors.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/scenes.hpp"

#include <numbers>

namespace spindrift::test {
namespace {

struct Drawn {
    Image image;
    std::optional<Scale> scale;
};

class Look : public OnBackend {
protected:
    Drawn draw(const std::string& text, glm::ivec2 size = {120, 120}) {
        Simulation simulation(sceneOf(text), device());
        const std::shared_ptr<GlContext> context = contextToDraw(device());
        Renderer renderer(simulation.scene(), device(), true, [](const std::string&) {});
        renderer.resize(size);
        renderer.draw(simulation.view(0), Camera(simulation.scene(), static_cast<double>(size.x) / size.y));
        return {renderer.image(), renderer.scale()};
    }
};

/// A column of fluid that turns about y at 1 rad/s, and is fastest 0.14 m from the middle, at 0.0858 m/s.
std::string vortex(double depth) {
    return gridBox({1, depth, 1}, 0.025) + periodicFaces("xyz") +
           "[fluid]\nvelocity = ['(0.5 - z) * exp(-25 * ((x - 0.5)^2 + (z - 0.5)^2))', 0, "
           "'(x - 0.5) * exp(-25 * ((x - 0.5)^2 + (z - 0.5)^2))']\n[camera]\nposition = [0.5, -40, 0.5]\nfov = "
           "1.4321\n";
}

TEST_P(Look, LetsLightThroughASlabAsBeerAndLambertSay) {
    constexpr glm::ivec3 cells(9, 60, 40);
    const Buffer<float> values = device().upload(std::vector<float>(std::size_t{cells.x} * cells.y * cells.z, 0.5F));
    const Buffer<int> pixels = device().allocate<int>(2);
    kernels::draw::March<float> march;
    march.cells = cells;
    march.width = 2;
    march.eye = {4, 5, -10};
    march.firstRay = {0, 0, 1};
    march.rayPerColumn = {0, 0.75F, 0};
    march.perValue = 1;
    march.extinction = 0.05F;
    march.values = values;
    march.pixels = ImageTarget{pixels};
    device().launch(march, 2);
    const std::vector<int> seen = device().download(pixels);
    EXPECT_NEAR((seen[0] >> 24 & 255) / 255.0, 1 - std::exp(-0.025 * 40), 0.005);
    EXPECT_NEAR((seen[1] >> 24 & 255) / 255.0, 1 - std::exp(-0.025 * 50), 0.005);
}

// Q is (1 - 50 r^2) exp(-50 r^2), whose root is 0.5 at r = 0.1057. A pixel is 1/120 m.
TEST_P(Look, DrawsAVortexAsATubeOfItsRadius) {
    const Image image = draw(vortex(0.2) + "[look]\nstyle = 'surface'\nlevel = 0.5\n").image;
    int covered = 0;
    for (int pixel = 0; pixel < 120 * 120; ++pixel) {
        covered += image.at({pixel % 120, pixel / 120}).z > 50 ? 1 : 0;
    }
    EXPECT_NEAR(std::sqrt(covered / std::numbers::pi) / 120, 0.1057, 0.008);
}

TEST_P(Look, DrawsStreamlinesWhereTheFluidMovesAndScalesTheirColoursToIt) {
    const Drawn drawn = draw(vortex(0) + "[look]\nstyle = 'streamlines'\n");
    EXPECT_NEAR(drawn.scale.value().top, 0.0858, 0.004);
    const auto brightest = [&](glm::ivec2 corner) {
        int level = 0;
        for (int pixel = 0; pixel < 100; ++pixel) {
            level = std::max(level, drawn.image.at(corner + glm::ivec2(pixel % 10, pixel / 10)).y);
        }
        return level;
    };
    EXPECT_GT(brightest({72, 55}), 100);
    EXPECT_LT(brightest({0, 0}), 30);
}

TEST_P(Look, TakesItsRangeFromTheManyAndNotFromAnOutlier) {
    const Drawn drawn = draw(tank({1, 0, 1}, 0.02) + fill(box({0, 0, 0}, {0.5, 0, 0.5})) + "velocity = [2, 0, 0]\n" +
                             fill(box({0.8, 0, 0.8}, {0.82, 0, 0.84})) + "velocity = [9, 0, 0]\n");
    EXPECT_EQ(drawn.scale.value().name, "Speed, m/s");
    EXPECT_NEAR(drawn.scale.value().top, 2, 1e-3);
}

TEST_P(Look, HasALegendWhoseLightnessRisesEvenly) {
    for (const std::string colors : {"ocean", "ember", "meadow"}) {
        const Image image = draw(gridBox({1, 0, 1}, 0.1) + "[look]\ncolors = '" + colors + "'\n", {640, 240}).image;
        // CIE L*, along the bar.
        const auto lightnessAt = [&](int tenth) {
            const glm::dvec3 light =
                pow((glm::dvec3(image.at({472 + 15 * tenth, 214})) / 255.0 + 0.055) / 1.055, glm::dvec3(2.4));
            return 116 * std::cbrt(dot(light, {0.2126, 0.7152, 0.0722})) - 16;
        };
        for (int tenth = 0; tenth < 10; ++tenth) {
            EXPECT_NEAR(lightnessAt(tenth + 1) - lightnessAt(tenth), 7.2, 2) << colors << tenth;
        }
    }
}

RUN_ON(Look, usualModes());

const std::string pool = tank({4, 2, 2}, 0.1) + fill(box({0, 0, 0}, {4, 2, 1}));

TEST(Camera, OrbitsAtItsRateAndKeepsTheDomainInView) {
    Camera camera(sceneOf(pool + "[camera]\norbit = 45\n"), 1);
    const glm::dvec3 first = camera.eye();
    for (int time = 1; time <= 10; ++time) {
        camera.follow(time);
        for (int corner = 0; corner < 8; ++corner) {
            const glm::vec3 side = 2.0F * glm::vec3(corner & 1, (corner >> 1) & 1, corner >> 2) - 1.0F;
            const glm::vec4 clip = camera.projection(1) * camera.view() * glm::vec4(side * glm::vec3(2, 1, 1), 1);
            EXPECT_LT(std::max(std::abs(clip.x), std::abs(clip.y)), clip.w);
        }
    }
    EXPECT_LT(distance(camera.eye(), {-first.y, first.x, first.z}), 1e-9);
}

TEST(Camera, PassesThroughItsKeysWithoutAJolt) {
    const std::string keys = pool +
                             "[[camera.key]]\ntime = 1\nposition = [2, -9, 1]\n[[camera.key]]\ntime = 2\nposition = "
                             "[9, -4, 3]\n[[camera.key]]\nposition = [9, 5, 1]\ntarget = [0, 0, 0]\n";
    Camera camera(sceneOf(keys + "time = 5\n"), 1);
    const auto at = [&](double time) {
        camera.follow(time);
        return camera.eye() + glm::dvec3(2, 1, 1);
    };
    EXPECT_LT(distance(at(0), {2, -9, 1}) + distance(at(2), {9, -4, 3}) + distance(at(7), {9, 5, 1}), 1e-9);
    for (const double time : {1, 2, 5}) {
        EXPECT_LT(distance(at(time + 1e-4) - at(time), at(time) - at(time - 1e-4)), 1e-6);
    }
    EXPECT_THAT([&] { sceneOf(keys + "time = 2\n"); }, testing::ThrowsMessage<InputError>(testing::HasSubstr("later")));
}

} // namespace
} // namespace spindrift::test
