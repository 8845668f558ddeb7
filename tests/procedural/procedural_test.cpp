#include "render/renderer.hpp"
#include "sim/device/gl/headless_context.hpp"
#include "tests/reference/image_reference.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/command.hpp"

#include <random>

namespace spindrift::test {
namespace {

/// How many pixels differ from the pattern's formula, in which y counts up from the bottom row.
int wrongPixels(const Image& image, int t) {
    int wrong = 0;
    for (int y = 0; y < image.size.y; ++y) {
        for (int x = 0; x < image.size.x; ++x) {
            wrong += image.at({x, image.size.y - 1 - y}) != glm::ivec3((x + t) & 255, (y + t) & 255, (x + y + t) & 255)
                         ? 1
                         : 0;
        }
    }
    return wrong;
}

class Procedural : public OnBackend {
protected:
    /// The last of some frames. Interop that is allowed must work, except on the CPU.
    Image drawFrames(const Scene& scene, glm::ivec2 size, int lastFrame, bool allowInterop = true) {
        Simulation simulation(scene, device());
        const std::shared_ptr<GlContext> context = contextToDraw(device());
        Renderer renderer(simulation.scene(), device(), allowInterop,
                          [](const std::string& line) { std::cout << line << '\n'; });
        renderer.resize(size);
        for (const int frame : {0, lastFrame}) {
            simulation.advanceTo(frame / 60.0);
            renderer.draw(simulation.view(frame / 60.0), Camera(scene, static_cast<double>(size.x) / size.y));
        }
        const bool isSameCard = device().glContext() || glRendererName().starts_with(device().info().name);
        EXPECT_EQ(renderer.usesInterop(), allowInterop && isSameCard);
        return renderer.image();
    }
};

TEST_P(Procedural, WaveHasItsHeightsAndNormalsEvenLateInARun) {
    Simulation simulation(loadScene("wave", {{"time.fps=0.01"}}), device());
    const Buffer<glm::fvec4> buffer = device().allocate<glm::fvec4>(256 * 256);
    for (const double t : {0.0, 0.7, 5000.3}) {
        const auto height = [&](double u, double v) { return 0.5 * std::sin(4 * u + t) * std::cos(4 * v + t); };
        simulation.advanceTo(t);
        const auto sheet = std::get<SheetView>(simulation.view(t));
        ASSERT_EQ(sheet.side, 256);
        sheet.writePositions(buffer);
        const std::vector<glm::fvec4> positions = device().download(buffer);
        sheet.writeNormals(buffer);
        const std::vector<glm::fvec4> normals = device().download(buffer);
        for (int vertex = 0; vertex < 256 * 256; ++vertex) {
            const std::div_t at = std::div(vertex, 256);
            const double u = at.rem / 128.0 - 1;
            const double v = at.quot / 128.0 - 1;
            const glm::dvec3 normal(height(u - 1e-5, v) - height(u + 1e-5, v),
                                    height(u, v - 1e-5) - height(u, v + 1e-5), 2e-5);
            ASSERT_LT(distance(glm::dvec3(positions[vertex]), glm::dvec3(u, v, height(u, v))), 2e-6) << vertex;
            ASSERT_LT(distance(glm::dvec3(normals[vertex]), normalize(normal)), 1e-5) << vertex;
        }
    }
}

TEST_P(Procedural, WaveCoversMoreAsASurfaceThanAsAWireframeThanAsPoints) {
    std::vector<int> covered;
    for (const std::string style : {"points", "wireframe", "surface"}) {
        const Scene scene = loadScene("wave", {{"procedural.size=24", "look.style='" + style + "'"}});
        const Image image = drawFrames(scene, {320, 240}, 9);
        EXPECT_EQ(image.pixels, drawFrames(scene, {320, 240}, 9, false).pixels);
        covered.push_back(0);
        for (int pixel = 0; pixel < 320 * 240; ++pixel) {
            covered.back() += image.at({pixel % 320, pixel / 320}) != image.at({0, 0}) ? 1 : 0;
        }
    }
    EXPECT_NEAR(covered[0], 24 * 24, 40);
    EXPECT_GT(covered[1], 5 * covered[0]);
    EXPECT_GT(covered[2], 1.3 * covered[1]);
}

TEST_P(Procedural, PatternIsExactToThePixelByEveryWay) {
    for (const std::string target : {"texture", "pixel-buffer"}) {
        for (const int side : {512, 301}) {
            const Scene scene =
                loadScene("pattern", {{"procedural.target='" + target + "'", fmt::format("procedural.size={}", side)}});
            EXPECT_EQ(wrongPixels(drawFrames(scene, glm::ivec2(side), 307), 307), 0) << target;
            EXPECT_EQ(wrongPixels(drawFrames(scene, glm::ivec2(side), 2, false), 2), 0) << target;
        }
    }
}

TEST_P(Procedural, PatternShrinksToTheMeanOfWhatAPixelCovers) {
    const Image image = drawFrames(loadScene("pattern"), {200, 128}, 0);
    EXPECT_LE(length(glm::dvec3(image.at({36 + 10, 127 - 5})) - glm::dvec3(41.5, 21.5, 63)), 1);
    EXPECT_EQ(image.at({35, 60}), image.at({164, 60}));
}

TEST_P(Procedural, EdgesOfAPngAgreeWithTheReference) {
    const TemporaryFolder folder;
    Image photo{{67, 41}, {}};
    std::mt19937 random(3);
    for (int byte = 0; byte < 3 * 67 * 41; ++byte) {
        photo.pixels.push_back(static_cast<std::uint8_t>(byte / 3 % 67 * 2 + (byte > 3000 ? 40 : 0) + random() % 60));
    }
    writePng(photo, folder.path() / "photo.png");
    const reference::Colors colors = [&](glm::ivec2 at) { return glm::dvec3(photo.at(at)); };
    for (const auto& [blur, sobel] : {std::pair(1.0, true), {0.0, true}, {2.5, false}, {0.0, false}}) {
        const Image image = drawFrames(
            parseScene(
                fmt::format(
                    "solver = 'procedural'\n[procedural]\nkind = 'edges'\nimage = 'photo.png'\nblur = {}\nsobel = {}",
                    blur, sobel),
                folder.path() / "scene.toml"),
            photo.size, 0);
        for (int pixel = 0; pixel < 67 * 41; ++pixel) {
            const glm::ivec2 at(pixel % 67, pixel / 67);
            const glm::dvec3 expected =
                (sobel ? reference::edgesAt : reference::blurredAt)(colors, photo.size, at, blur);
            ASSERT_TRUE(all(lessThan(abs(glm::dvec3(image.at(at)) - expected), glm::dvec3(0.501))))
                << blur << ' ' << pixel;
        }
    }
}

RUN_ON(Procedural, allModes());

TEST_F(Command, RecordsThePatternAtItsOwnSizeWithTheFrameNumberAsItsTime) {
    ASSERT_THAT(spindrift({"record", "pattern", "-o", "frames", "--set", "time.fps=7", "--set", "time.end=1"}),
                exitsWith(0));
    for (int frame = 0; frame <= 7; ++frame) {
        const Image image = readPng(path(fmt::format("frames/frame_{:05}.png", frame)));
        EXPECT_EQ(image.size, glm::ivec2(512));
        EXPECT_EQ(wrongPixels(image, frame), 0);
    }
}

TEST_F(Command, RefusesAnImageThatIsMissingCutOrNotAPng) {
    writePng({{50, 50}, std::vector<std::uint8_t>(7500, 9)}, path("whole.png"));
    writeFile(path("cut.png"), readText(path("whole.png")).substr(0, 60));
    for (const std::string name : {"none.png", "cut.png", "small.toml", "."}) {
        EXPECT_THAT(spindrift({"record", "edges", "-o", "a", "--set", "procedural.image='" + name + "'"}),
                    exitsWith(2, "names " + name + ", which cannot be read"));
    }
    EXPECT_FALSE(std::filesystem::exists(path("a")));

    ASSERT_THAT(spindrift({"run", "edges", "-o", "a", "--set", "procedural.image='whole.png'"}), exitsWith(0));
    EXPECT_THAT(spindrift({"check", "a/scene.toml"}), exitsWith(0));
}

} // namespace
} // namespace spindrift::test
