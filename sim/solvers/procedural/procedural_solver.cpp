#include "sim/solvers/procedural/procedural_solver.hpp"

#include "kernels/procedural/kernels.hpp"
#include "sim/solvers/even_clock.hpp"
#include "spindrift/errors.hpp"

#include <fmt/format.h>

#include <numbers>

namespace spindrift {
namespace {

namespace kernel = kernels::procedural;

template <class real>
class ProceduralSolver final : public Solver {
public:
    ProceduralSolver(const Scene& scene, Device& device)
        : scene_(scene), settings_(scene.procedural), device_(device), elements_(settings_.size.x * settings_.size.y),
          filtered_(settings_.kind == ProceduralKind::Edges ? elements_ : 0), clock_(device, 1 / scene.framesPerSecond),
          plan_{0, elements_, (sizeof(int) + 2 * sizeof(vec4)) * static_cast<std::size_t>(filtered_),
                1 / scene.framesPerSecond, "a step is a frame"} {
        if (elements_ > device.mostElements() || plan_.deviceBytes > device.freeBytes()) {
            throw InputError(fmt::format(
                "{}: {} x {} needs {:.3g} GB, and {} has {:.3g} GB free and takes at most {} elements", scene.name,
                settings_.size.x, settings_.size.y, static_cast<double>(plan_.deviceBytes) / 1e9, device.info().name,
                static_cast<double>(device.freeBytes()) / 1e9, device.mostElements()));
        }
    }

    [[nodiscard]] const SolverPlan& plan() const override { return plan_; }

    void start() override {
        clock_.start();
        source_ = settings_.image ? device_.upload(packedPixels(*settings_.image)) : device_.allocate<int>(filtered_);
        colors_ = device_.allocate<vec4>(filtered_);
        halfBlurred_ = device_.allocate<vec4>(filtered_);
    }

    void advance(int steps) override {
        clock_.advance(steps, [](double) {});
    }

    StepSpan lastStep() override { return clock_.lastStep(); }
    std::vector<NamedBuffer> state() override { return {clock_.state()}; }
    Statistics statistics(double /*blend*/) override { return {}; }
    std::vector<ParticleState> particles() override { return {}; }

    SolverView view(double blend) override {
        const double time = clock_.timeAt(blend);
        if (settings_.kind == ProceduralKind::Wave) {
            return SheetView{settings_.size.x, [this, time](View<glm::fvec4> vertices) { wave(time, false, vertices); },
                             [this, time](View<glm::fvec4> normals) { wave(time, true, normals); }};
        }
        const auto frame = static_cast<int>(time * scene_.framesPerSecond + 1e-4);
        return ImageView{settings_.size, [this, frame](const ImageTarget& target) {
                             settings_.kind == ProceduralKind::Edges ? edges(frame, target) : pattern(frame, target);
                         }};
    }

private:
    using vec4 = glm::vec<4, real>;

    void wave(double time, bool asNormals, View<glm::fvec4> vertices) {
        kernel::Wave<real> wave;
        wave.side = settings_.size.x;
        wave.phase = real(std::remainder(time, 2 * std::numbers::pi));
        wave.asNormals = asNormals ? 1 : 0;
        wave.vertices = vertices;
        device_.launch(wave, elements_);
    }

    void pattern(int frame, const ImageTarget& target) {
        kernel::Pattern<real> pattern;
        pattern.imageExtent = settings_.size;
        pattern.frame = frame;
        pattern.picture = target;
        device_.launch(pattern, elements_);
    }

    void edges(int frame, const ImageTarget& target) {
        if (!settings_.image) {
            pattern(frame, {source_});
        }
        kernel::Unpack<real> unpack;
        unpack.pixels = source_;
        unpack.colors = colors_;
        device_.launch(unpack, elements_);
        if (settings_.blur > 0) {
            blur(colors_, {1, 0}, halfBlurred_);
            blur(halfBlurred_, {0, 1}, colors_);
        }
        kernel::Sobel<real> sobel;
        sobel.imageExtent = settings_.size;
        sobel.findsEdges = settings_.sobel ? 1 : 0;
        sobel.colors = colors_;
        sobel.picture = target;
        device_.launch(sobel, elements_);
    }

    void blur(const Buffer<vec4>& colors, glm::ivec2 axis, Buffer<vec4>& blurred) {
        kernel::Blur<real> blur;
        blur.imageExtent = settings_.size;
        blur.axis = axis;
        blur.deviation = real(std::max(settings_.blur, 0.01)); // Its square must not round to zero.
        blur.colors = colors;
        blur.blurred = blurred;
        device_.launch(blur, elements_);
    }

    static std::vector<int> packedPixels(const Image& image) {
        std::vector<int> pixels;
        pixels.reserve(image.pixels.size() / 3);
        for (int row = image.size.y - 1; row >= 0; --row) {
            for (int column = 0; column < image.size.x; ++column) {
                pixels.push_back(kernel::Pattern<real>::opaquePixel(image.at({column, row})));
            }
        }
        return pixels;
    }

    const Scene& scene_;
    const ProceduralSettings& settings_;
    Device& device_;
    int elements_;
    int filtered_;
    EvenClock clock_;
    SolverPlan plan_;
    Buffer<int> source_;
    Buffer<vec4> colors_, halfBlurred_;
};

} // namespace

std::unique_ptr<Solver> makeProceduralSolver(const Scene& scene, Device& device) {
    if (device.info().precision == Precision::Double) {
        return std::make_unique<ProceduralSolver<double>>(scene, device);
    }
    return std::make_unique<ProceduralSolver<float>>(scene, device);
}

} // namespace spindrift
