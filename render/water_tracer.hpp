// Follows the camera's rays and the sun's through a liquid, on the device.
#pragma once

#include "render/painting.hpp"
#include "sim/surface/liquid_field.hpp"

namespace spindrift {

class WaterTracer {
public:
    static inline const glm::vec3 sunlight = normalize(glm::vec3(0.3F, -0.25F, -0.9F));

    /// `spacing` is that of the particles at rest.
    WaterTracer(const Scene& scene, Device& device, double spacing);

    /// Before the three below. Foam is whitest from 0.6 of `foamSpeed` up.
    void fill(const PointView& points, double foamSpeed);
    /// See kernels/draw/look_at_water.glsl.
    void look(const Eye& eye, glm::ivec2 size, View<glm::fvec4> sights) const;
    /// See kernels/draw/light_floor.glsl.
    [[nodiscard]] ImageView floorLight();
    void findSpray(View<glm::fvec4> drops) const;

    /// Of that picture, in metres about the domain's centre.
    [[nodiscard]] glm::vec2 floorSize() const { return glm::vec2(texels_) * texelSize_; }
    /// Of red light, in a metre. It suits the tank, so that a cup is as blue as a pool.
    [[nodiscard]] float absorption() const { return absorption_; }

private:
    struct Cells {
        Cells(Device& device, PointField field, glm::ivec2 texels, float texelSize);

        PointField liquid;
        glm::vec2 middle; ///< of the domain, among the liquid's cells
        float floorPitch; ///< in those
        PointField floor;
        Buffer<float> smooth;
        Buffer<int> bricks;
    };

    template <class Kernel>
    [[nodiscard]] Kernel kernel() const;

    const Domain& domain_;
    Device& device_;
    double spacing_;
    float absorption_;
    float perSpeed_ = 1;
    glm::ivec2 texels_{}; ///< on the floor
    float texelSize_ = 0;
    std::unique_ptr<Cells> cells_; ///< over the domain or, where that is vast, around the liquid
};

} // namespace spindrift
