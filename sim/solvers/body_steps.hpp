// A liquid's loads on the bodies, and the bodies' steps.
#pragma once

#include "sim/solvers/surroundings.hpp"

namespace spindrift {

template <class real>
class BodySteps {
public:
    using Rows = Buffer<glm::vec<4, real>>;

    struct Loads {
        Rows forces, moments;
    };

    /// About `lanes` share the weighing of a body. An overlap is undone no faster than `partingSpeed`.
    BodySteps(const Scene& scene, Device& device, Surroundings<real>& surroundings, double lanes, double secondsPerTick,
              double partingSpeed);

    [[nodiscard]] std::size_t deviceBytes() const;
    void start();
    [[nodiscard]] Loads allocateLoads(int size) const;

    /// Sums what a kernel gives each lane of the first so many bodies into totals().
    template <class Kernel>
    void weigh(Kernel kernel, int bodies) {
        surroundings_.bindBodyTable(kernel);
        kernel.lanesPerBody = lanes_;
        kernel.restDensity = real(scene_.fluid.density);
        kernel.forces = parts_.forces;
        kernel.moments = parts_.moments;
        device_.launch(kernel, bodies * lanes_);
        sumParts(bodies);
    }

    /// Where each rank has weighed its own liquid.
    void addOver(const Ranks& ranks);
    [[nodiscard]] const Loads& totals() const { return totals_; }
    /// Gives the solids that are bodies their totals.
    void report(std::vector<SolidState>& solids) const;

    /// The step that the clock has just taken. See kernels/bodies/advance.glsl.
    void step(const Buffer<glm::ivec4>& clock, const Rows& from, Rows& to, const Loads& loads, double loadShare);

private:
    void sumParts(int bodies);
    void fold(const Loads& parts, Loads& sums, int count, int runLength);
    void touch(const Buffer<glm::ivec4>& clock, const Rows& states);

    const Scene& scene_;
    Device& device_;
    Surroundings<real>& surroundings_;
    int lanes_;
    double secondsPerTick_;
    double partingSpeed_;
    Loads parts_, partSums_, totals_, contacts_;
};

extern template class BodySteps<float>;
extern template class BodySteps<double>;

} // namespace spindrift
