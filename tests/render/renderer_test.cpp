#include "render/renderer.hpp"
#include "sim/device/gl/headless_context.hpp"
#include "sim/solvers/capacity.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/scenes.hpp"

namespace spindrift::test {
namespace {

constexpr glm::ivec2 size{201, 151};

/// Where a point of the scene lands, with the top row at y = 0.
glm::ivec2 project(const Scene& scene, const Camera& camera, glm::dvec3 point) {
    const glm::vec4 clip = camera.projection(static_cast<double>(size.x) / size.y) * camera.view() *
                           glm::vec4(point - scene.domain.bounds.center(), 1);
    return (glm::vec2(clip.x, -clip.y) / clip.w + 1.0F) * 0.5F * glm::vec2(size);
}

class Drawing : public OnBackend {
protected:
    Image draw(Simulation& simulation, bool allowInterop) {
        const std::shared_ptr<GlContext> context = contextToDraw(device());
        Renderer renderer(simulation.scene(), device(), allowInterop,
                          [](const std::string& line) { std::cout << line << '\n'; });
        renderer.resize(size);
        renderer.draw(simulation.view(simulation.time()),
                      Camera(simulation.scene(), static_cast<double>(size.x) / size.y));
        std::cout << glRendererName() << (renderer.usesInterop() ? ", through interop\n" : "\n");
        const bool sharesMemory =
            device().glContext() || (device().info().cudaOrdinal && glRendererName().contains("NVIDIA"));
        EXPECT_EQ(renderer.usesInterop(), allowInterop && sharesMemory) << "Nothing may go through the host.";
        return renderer.image();
    }
};

TEST_P(Drawing, ShowsSlowWaterBlueFastWaterWhiteAndSolidsOrange) {
    Simulation simulation(sceneOf(tank({1, 0.2, 0.7}, 0.02) + fill(box({0, 0, 0}, {0.3, 0.2, 0.2})) +
                                  fill(sphere({0.2, 0.1, 0.5}, 0.1)) + "velocity = [9, 0, 0]\n" +
                                  solid(sphere({0.8, 0.1, 0.2}, 0.1)) + "[look]\nstyle = 'spheres'\n"),
                          device());
    const Image image = draw(simulation, true);
    const Camera camera(simulation.scene(), static_cast<double>(size.x) / size.y);
    const auto colorAt = [&](glm::dvec3 point) { return image.at(project(simulation.scene(), camera, point)); };
    const glm::ivec3 slow = colorAt({0.15, 0.1, 0.1});
    const glm::ivec3 fast = colorAt({0.2, 0.1, 0.5});
    const glm::ivec3 ball = colorAt({0.8, 0.1, 0.2});
    EXPECT_GT(slow.z, 2 * slow.x);
    EXPECT_GT(fast.x, 110);
    EXPECT_GE(fast.z, fast.x);
    EXPECT_GT(ball.x, 2 * ball.z);
    EXPECT_LT(colorAt({0.8, 0.1, 0.55}).y, 70);
}

TEST_P(Drawing, ShowsWaterBluerWhereItIsDeeperAndASolidThroughIt) {
    Simulation simulation(sceneOf(tank({1, 1, 0.6}, 0.025) + fill(box({0, 0, 0}, {0.5, 1, 0.1})) +
                                  fill(box({0.5, 0, 0}, {1, 1, 0.4})) + solid(sphere({0.75, 0.8, 0.25}, 0.1)) +
                                  "[camera]\nposition = [0.5, 0.3, 4]\n"),
                          device());
    const Image image = draw(simulation, true);
    const Camera camera(simulation.scene(), static_cast<double>(size.x) / size.y);
    const auto blueOverRed = [&](glm::dvec3 point) {
        const glm::dvec3 color = image.at(project(simulation.scene(), camera, point));
        return color.z / color.x;
    };
    EXPECT_GT(blueOverRed({0.25, 0.4, 0.1}), 1.1);
    EXPECT_GT(blueOverRed({0.75, 0.4, 0.4}), 1.5 * blueOverRed({0.25, 0.4, 0.1}));
    EXPECT_LT(blueOverRed({0.75, 0.8, 0.35}), 0.8);
}

TEST_P(Drawing, FindsTheOutlineDepthAndChordOfABallOfWater) {
    constexpr double spacing = 0.02;
    constexpr float radius = 0.3F;
    Simulation simulation(
        sceneOf(tank({1, 1, 1}, spacing) + fill(sphere({0.5, 0.5, 0.5}, static_cast<double>(radius)))), device());
    const Camera camera(simulation.scene(), static_cast<double>(size.x) / size.y);
    const Eye eye{camera.view(), camera.projection(static_cast<double>(size.x) / size.y), size};
    WaterTracer tracer(simulation.scene(), device(), spacing);
    tracer.fill(std::get<PointView>(simulation.view(0)), 1);
    const Buffer<glm::fvec4> sights = device().allocate<glm::fvec4>(size.x * size.y);
    tracer.look(eye, size, sights);
    const glm::vec3 origin = inverse(eye.view)[3];
    int hits = 0;
    for (int pixel = 0; const glm::fvec4 sight : device().download(sights)) {
        const glm::vec2 at = 2.0F * (glm::vec2(pixel % size.x, pixel / size.x) + 0.5F) / glm::vec2(size) - 1.0F;
        const glm::vec4 far = inverse(eye.projection * eye.view) * glm::vec4(at, 1, 1);
        const glm::vec3 ray = normalize(glm::vec3(far) / far.w - origin);
        const float miss = length(cross(origin, ray));
        if (miss > radius + 0.02F) {
            ASSERT_LT(sight.x, 0);
        } else if (miss < 0.7F * radius) {
            const float halfChord = std::sqrt(radius * radius - miss * miss);
            ASSERT_NEAR(sight.x, -dot(origin, ray) - halfChord, spacing);
            ASSERT_NEAR(sight.y, 2 * halfChord, 2 * spacing);
            ++hits;
        }
        ++pixel;
    }
    EXPECT_GT(hits, 300);
}

TEST_P(Drawing, ShowsAPoolInTheCornerOfAVastTankAsInASmallOne) {
    const auto wetLengthIn = [&](glm::dvec3 room) {
        Simulation simulation(sceneOf(tank(room, 0.02) + fill(box({0, 0, 0}, {0.3, 0.3, 0.2})) +
                                      "[camera]\nposition = [0.6, -1, 1]\ntarget = [0.15, 0.15, 0.1]\n"),
                              device());
        const Camera camera(simulation.scene(), static_cast<double>(size.x) / size.y);
        WaterTracer tracer(simulation.scene(), device(), 0.02);
        tracer.fill(std::get<PointView>(simulation.view(0)), 1);
        const Buffer<glm::fvec4> sights = device().allocate<glm::fvec4>(size.x * size.y);
        tracer.look({camera.view(), camera.projection(static_cast<double>(size.x) / size.y), size}, size, sights);
        return std::ranges::fold_left(device().download(sights), 0.0,
                                      [](double sum, glm::dvec4 sight) { return sum + sight.y; });
    };
    const double wetLength = wetLengthIn({1, 1, 0.6});
    EXPECT_GT(wetLength, 100);
    EXPECT_NEAR(wetLengthIn({40, 40, 10}) / wetLength, 1, 0.01);
}

// The cells are not the particles' own, as in any pool that has flowed.
TEST_P(Drawing, ShowsNoBandsOnACalmPoolWhoseParticlesLieInRows) {
    Simulation simulation(sceneOf(tank({1, 1, 0.3}, 0.025) + fill(box({0, 0, 0}, {1, 1, 0.2})) +
                                  "[camera]\nposition = [0.5, 0.4, 1.2]\nfov = 20\n"),
                          device());
    const Camera camera(simulation.scene(), static_cast<double>(size.x) / size.y);
    WaterTracer tracer(simulation.scene(), device(), 0.02);
    tracer.fill(std::get<PointView>(simulation.view(0)), 1);
    const Buffer<glm::fvec4> sights = device().allocate<glm::fvec4>(size.x * size.y);
    tracer.look({camera.view(), camera.projection(static_cast<double>(size.x) / size.y), size}, size, sights);
    float steepest = 0;
    for (const glm::fvec4 sight : device().download(sights)) {
        ASSERT_GT(sight.x, 0);
        const auto codes = static_cast<int>(sight.z);
        steepest = std::max(steepest, length(glm::vec2(codes & 1023, codes >> 10) / 511.0F - 1.0F));
    }
    EXPECT_LT(steepest, 0.01);
}

TEST_P(Drawing, ShowsADropBeforeAPlateAndNoneOfOneThatTouchesItFromBehind) {
    const auto withDropAt = [&](double y) {
        Simulation simulation(sceneOf("solver = 'particles'\n" + tank({1, 1, 1}, 0.01) +
                                      solid(box({0, 0.5, 0}, {1, 0.5, 1})) +
                                      fmt::format("[[particles.body]]\nposition = [0.5, {}, 0.5]\n", y)),
                              device());
        Scene scene = simulation.scene();
        scene.style = Style::Water;
        PointView drop = std::get<PointView>(simulation.view(0));
        drop.spacing = 0.1;
        const std::shared_ptr<GlContext> context = contextToDraw(device());
        Renderer renderer(scene, device(), true, [](const std::string&) {});
        renderer.resize(size);
        renderer.draw(SolverView(drop), Camera(scene, static_cast<double>(size.x) / size.y));
        return renderer.image().pixels;
    };
    const auto hidden = withDropAt(0.7);
    EXPECT_FALSE(withDropAt(0.3) == hidden);
    EXPECT_TRUE(withDropAt(0.505) == hidden);
}

TEST(DrawingMemory, IsWithinATenthOfItsEstimateForEachLook) {
    const std::string pool = tank({1, 0.5, 0.5}, 0.007) + fill(box({0, 0, 0}, {0.4, 0.5, 0.3}));
    const std::string room = lbmBox({1, 1, 1}, 0.016);
    for (const auto& [text, style] : std::vector<std::pair<std::string, std::string>>{{pool, "water"},
                                                                                      {pool, "surface"},
                                                                                      {pool, "spheres"},
                                                                                      {room, "surface"},
                                                                                      {room, "volume"},
                                                                                      {room, "streamlines"}}) {
        const std::unique_ptr<Device> cpu = openCpu();
        Scene scene = sceneOf(text, {fmt::format("look.style='{}'", style)});
        scene.isDrawn = true;
        Simulation simulation(scene, *cpu);
        const std::shared_ptr<GlContext> context = contextToDraw(*cpu);
        Renderer renderer(scene, *cpu, true, [](const std::string&) {});
        renderer.resize(size);
        renderer.draw(simulation.view(0), Camera(scene, 1));
        const SolverPlan& plan = simulation.plan();
        const double drawing = outputBytes(scene, *cpu, static_cast<double>(std::max(plan.cells, plan.particles)));
        EXPECT_NEAR((static_cast<double>(plan.deviceBytes) + drawing) / static_cast<double>(cpu->peakBytes()), 1, 0.1)
            << scene.solver << " as " << style;
    }
}

TEST_P(Drawing, GivesTheSamePictureThroughTheHostAndChangesNoState) {
    Simulation simulation(sceneOf(splash()), device());
    simulation.advanceSteps(20);
    const std::uint64_t before = simulation.stateHash();
    EXPECT_EQ(draw(simulation, true).pixels, draw(simulation, false).pixels);
    EXPECT_EQ(simulation.stateHash(), before);
}

TEST_P(Drawing, ShowsSmokeBeforeASolidAndNotBehindItWithNoCopyThroughTheHost) {
    for (const std::string style : {"volume", "slice"}) {
        Simulation simulation(sceneOf(gridBox({1, 0.6, 0.6}, 0.025) + fill(sphere({0.25, 0.3, 0.3}, 0.15)) +
                                      fill(sphere({0.75, 0.3, 0.3}, 0.08)) +
                                      solid(box({0.55, 0, 0.1}, {0.95, 0.1, 0.5})) +
                                      "[camera]\nposition = [0.5, -3, 0.3]\n[look]\nstyle = '" + style + "'\n"),
                              device());
        const Image image = draw(simulation, true);
        const Camera camera(simulation.scene(), static_cast<double>(size.x) / size.y);
        const auto colorAt = [&](glm::dvec3 point) { return image.at(project(simulation.scene(), camera, point)); };
        EXPECT_GT(colorAt({0.25, 0.3, 0.3}).x, 110) << style;
        EXPECT_LT(colorAt({0.45, 0.3, 0.5}).x, 70) << style;
        EXPECT_GT(colorAt({0.75, 0.3, 0.3}).x, 2 * colorAt({0.75, 0.3, 0.3}).z) << style;
        EXPECT_EQ(image.pixels, draw(simulation, false).pixels);
    }
}

RUN_ON(Drawing, usualModes());

TEST(Camera, FramesTheWholeDomainWhateverItsShape) {
    for (const glm::dvec3 extent :
         {glm::dvec3(20, 0.5, 0.5), glm::dvec3(0.5, 0.5, 9), glm::dvec3(1, 30, 1), glm::dvec3(2, 0, 1)}) {
        const Scene scene = sceneOf(tank(extent, 0.1) + fill(box({0, 0, 0}, extent)));
        const Camera camera(scene, static_cast<double>(size.x) / size.y);
        float farthest = 0;
        for (int corner = 0; corner < 8; ++corner) {
            const glm::vec2 at =
                project(scene, camera, extent * glm::dvec3(corner & 1, (corner >> 1) & 1, corner >> 2));
            const glm::vec2 out = abs(2.0F * at / glm::vec2(size) - 1.0F);
            farthest = std::max({farthest, out.x, out.y});
        }
        EXPECT_THAT(farthest, testing::AllOf(testing::Gt(0.8F), testing::Lt(0.95F))) << toml(extent);
    }
}

/// A device with nothing but memory, whose sharing with GL fails at a chosen frame.
class FlakySharing final : public Device {
public:
    explicit FlakySharing(int goodFrames)
        : Device({"flaky", "a flaky card", Precision::Single, 1, std::nullopt}), goodFrames_(goodFrames) {}

    [[nodiscard]] std::size_t freeBytes() const override { return 0; }
    [[nodiscard]] std::size_t scratchBytes(int /*size*/) const override { return 0; }
    void write(RawBuffer& target, const void* source) override { cpu_->write(target, source); }
    void read(const RawBuffer& source, void* target) override { cpu_->read(source, target); }
    void copy(const RawBuffer& source, RawBuffer& target) override { cpu_->copy(source, target); }
    void finish() override {}

    std::unique_ptr<SharedStorage> shareBuffer(unsigned /*glBuffer*/, ElementType /*type*/, int /*size*/) override {
        if (goodFrames_ < 0) {
            throw std::runtime_error("error 304");
        }
        return std::make_unique<Vertices>(goodFrames_);
    }

private:
    class Vertices final : public SharedStorage {
    public:
        explicit Vertices(int goodFrames) : goodFrames_(goodFrames) {}

        void write(const std::function<void(void*)>& /*launch*/) override {
            if (goodFrames_-- <= 0) {
                throw std::runtime_error("error 999");
            }
        }

    private:
        int goodFrames_;
    };

    RawBuffer::Memory allocateZeros(ElementType type, int count) override {
        return {std::calloc(count, type.bytes()), std::free};
    }
    void run(const Launch& /*launch*/) override {}
    void runSort(const Buffer<int>& /*keys*/, int /*bits*/, Buffer<int>& /*sortedKeys*/,
                 Buffer<int>& /*order*/) override {}
    void runScan(const Buffer<int>& /*values*/, Buffer<int>& /*sums*/) override {}
    void runReduce(Reduction /*reduction*/, const RawBuffer& /*values*/, RawBuffer& /*result*/) override {}
    void growScratch(int /*size*/) override {}

    std::unique_ptr<Device> cpu_ = openCpu();
    int goodFrames_;
};

TEST(DrawnBuffer, CopiesThroughTheHostAfterAnyInteropErrorAndSaysSoOnce) {
    const HeadlessContext context;
    for (const int goodFrames : {-1, 0, 2}) {
        FlakySharing device(goodFrames);
        std::vector<std::string> said;
        Interop interop(device, true, [&](const std::string& line) { said.push_back(line); });
        DrawnBuffer<glm::fvec4> buffer(interop);
        for (int frame = 0; frame < 5; ++frame) {
            buffer.fill(1,
                        [&](View<glm::fvec4> vertices) { vertices.data[0] = glm::fvec4(static_cast<float>(frame)); });
        }
        glm::fvec4 drawn(0);
        glBindBuffer(GL_ARRAY_BUFFER, buffer.name());
        glGetBufferSubData(GL_ARRAY_BUFFER, 0, sizeof(drawn), &drawn);
        EXPECT_EQ(drawn, glm::fvec4(4));
        EXPECT_THAT(said, testing::ElementsAre(testing::AllOf(testing::HasSubstr("a flaky card"),
                                                              testing::HasSubstr(glRendererName()))));
    }
}

} // namespace
} // namespace spindrift::test
