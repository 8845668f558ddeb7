// Points as a smooth density on cells. See kernels/draw/splat.glsl.
#pragma once

#include "sim/device/device.hpp"

namespace spindrift {

class PointField {
public:
    /// `zeroAt` is where the points' origin is among the cells, and `perMetre` their scale.
    PointField(Device& device, glm::ivec3 cells, glm::vec3 zeroAt, float perMetre);

    /// A cell has four numbers. A point has its place twice, and three numbers of the sort.
    [[nodiscard]] static double bytesFor(double cells, double points) { return 16 * cells + 44 * points; }

    /// Each point adds `weight` to the density, up to `most`, and its w to the mean.
    void fill(int count, const std::function<void(View<glm::fvec4>)>& write, float weight, float most);

    /// The densities, blurred over about twice as many cells.
    void smoothInto(Buffer<float>& smooth);

    /// Gives each of some places the mean of the values of the points near it.
    void averageAround(View<glm::fvec4> places, View<glm::fvec4> values, View<glm::fvec4> means) const;

    [[nodiscard]] float pitch() const { return 1 / perMetre_; }
    [[nodiscard]] glm::ivec3 cells() const { return cells_; }
    [[nodiscard]] glm::vec3 placeOf(glm::vec3 point) const { return zeroAt_ + perMetre_ * point; }
    [[nodiscard]] const Buffer<float>& densities() const { return densities_; }
    [[nodiscard]] const Buffer<float>& means() const { return means_; }

    /// A kernel with its part of box.glsl, field.glsl and placed.glsl.
    template <class Kernel>
    [[nodiscard]] Kernel kernel() const {
        Kernel made;
        made.cells = cells_;
        if constexpr (requires { made.values; }) {
            made.values = densities_;
        }
        if constexpr (requires { made.points; }) {
            made.perMetre = perMetre_;
            made.zeroAt = zeroAt_;
            made.points = points_;
        }
        return made;
    }

private:
    void sortPoints();
    void blur(const Buffer<float>& values, int axis, int stride, Buffer<float>& blurred) const;

    Device& device_;
    glm::ivec3 cells_;
    glm::vec3 zeroAt_;
    float perMetre_;
    Buffer<float> densities_, means_, spare_;
    Buffer<glm::fvec4> points_, sorted_;
    Buffer<int> starts_, keys_, sortedKeys_, order_;
};

} // namespace spindrift
