// Whatever a scene says, it runs to finite numbers or is refused in words.
#include "spindrift/errors.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/scenes.hpp"

#include <random>

namespace spindrift::test {
namespace {

class SceneWriter {
public:
    explicit SceneWriter(unsigned seed) : random_(seed) {
        solver_ = among({"sph", "flip", "grid", "lbm", "particles"});
        scale_ = std::pow(10, between(-2, 2));
        size_ = scale_ * glm::dvec3{between(0.5, 1), happens(0.4) ? 0 : between(0.5, 1), between(0.5, 1)};
    }

    std::string write() {
        const bool isLiquid = solver_ == "sph" || solver_ == "flip";
        const bool isWind = solver_ == "grid" || solver_ == "lbm";
        std::string text =
            fmt::format("solver = '{}'\n[domain]\nmin = [0, 0, 0]\nmax = {}\nflat = {}\nspacing = {}\n[domain.faces]\n",
                        solver_, toml(size_), size_.y == 0, scale_ * between(0.06, 0.2));
        if (isWind && happens(0.6)) {
            text += fmt::format("x_min = {{ velocity = {} }}\nx_max = 'open'\n", toml({std::abs(speed()), 0, speed()}));
        } else if (happens(0.2)) {
            text += periodicFaces("x");
        }
        text += fmt::format("z_max = '{}'\n[fluid]\ndensity = {}\n", among({"wall", "slip", "no-slip", "open"}),
                            std::pow(10, between(-1, 4)));
        text += solver_ != "particles" && happens(0.7)
                    ? fmt::format("viscosity = {}\n", scale_ * std::pow(10, between(-7, -1)))
                    : "";
        text += happens(0.3) ? "gravity = " + toml({between(-9, 9), 0, between(-20, 5)}) + "\n" : "";
        for (int part = 0; part < 2; ++part) {
            text += happens(0.8) ? fill(shape()) + "velocity = " + velocity() + "\n" : "";
            text += happens(0.5) ? solid(shape()) + movement(isLiquid) : "";
        }
        text += isLiquid && happens(0.3) ? "[[emitter]]\n" + shape() + "velocity = " + velocity() + "\n" : "";
        return text + (solver_ != "particles" ? gauge("pressure", point()) : "");
    }

private:
    double between(double low, double high) {
        return std::lerp(low, high, static_cast<double>(random_()) / std::mt19937::max());
    }
    bool happens(double chance) { return between(0, 1) < chance; }
    std::string among(const std::vector<std::string>& words) { return words[random_() % words.size()]; }
    double speed() { return between(-3, 3) * std::sqrt(scale_); }
    std::string velocity() { return toml({speed(), speed(), speed()}); }
    glm::dvec3 point() { return size_ * glm::dvec3{between(0, 1), between(0, 1), between(0, 1)}; }

    std::string shape() {
        const glm::dvec3 at = point();
        const double radius = scale_ * between(0.02, 0.4);
        const glm::dvec3 other = point();
        if (size_.y > 0 && solver_ != "particles" && happens(0.15)) {
            return fmt::format("mesh = '{}'\nscale = {}\ntranslate = {}\n", among({"cup", "ring"}), 2 * radius,
                               toml(at));
        }
        return among({sphere(at, radius), cylinder(at, other, radius / 2), box(min(at, other), max(at, other)),
                      box({0, 0, 0}, at)});
    }

    std::string movement(bool canFloat) {
        if (canFloat && happens(0.3)) {
            return fmt::format("density = {}\n", std::pow(10, between(1, 4)));
        }
        return solver_ != "particles" && happens(0.3)
                   ? fmt::format("motion = {{ translate = ['{} * t', 0, 0] }}\n", speed())
                   : "";
    }

    std::mt19937 random_;
    std::string solver_;
    double scale_;
    glm::dvec3 size_{};
};

TEST(RandomScene, RunsToFiniteNumbersOrIsRefusedByName) {
    const std::unique_ptr<Device> cpu = openCpu();
    int ran = 0;
    int stopped = 0;
    for (unsigned seed = 0; seed < 200; ++seed) {
        const std::string text = SceneWriter(seed).write();
        SCOPED_TRACE(fmt::format("seed {}:\n{}", seed, text));
        try {
            Simulation simulation(sceneOf(text), *cpu);
            simulation.advanceSteps(20);
            std::vector<double> numbers = simulation.gauges(simulation.time());
            numbers.push_back(simulation.statistics(simulation.time()).kineticEnergy);
            EXPECT_TRUE(std::ranges::all_of(numbers, [](double number) { return std::isfinite(number); }));
            ++ran;
        } catch (const InputError& refusal) {
            EXPECT_THAT(refusal.what(), testing::StartsWith("test.toml"));
        } catch (const BlowUp& failure) {
            // Some scenes come to ask for a fluid to be compressed.
            EXPECT_THAT(failure.what(), testing::ContainsRegex("overfilled|close off|squeeze"));
            ++stopped;
        }
    }
    std::cout << ran << " ran, and " << stopped << " were stopped\n";
    EXPECT_GT(ran, 120);
    EXPECT_LT(stopped, 12);
}

} // namespace
} // namespace spindrift::test
