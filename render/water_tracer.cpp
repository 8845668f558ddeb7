#include "render/water_tracer.hpp"

#include "kernels/draw/kernels.hpp"

namespace spindrift {
namespace {

namespace draw = kernels::draw;

/// Of a full cell. Less keeps thinner sheets, and pushes the surface out through thin walls.
constexpr float level = 0.45F;
constexpr int photonsAcrossCell = 2;

/// In cells: the floor, and as far around it as shadows reach.
glm::vec2 litSize(glm::ivec3 cells) {
    const glm::vec3 sunlight = WaterTracer::sunlight;
    return 1.1F * (glm::vec2(cells) + 2.0F * static_cast<float>(cells.z) * abs(glm::vec2(sunlight) / sunlight.z));
}

float floorPitchFor(glm::ivec3 cells, const Device& device) {
    const float texels = device.info().relativeSpeed > 1 ? 250000 : 20000;
    return std::sqrt(litSize(cells).x * litSize(cells).y / texels);
}

PointField floorField(glm::ivec3 cells, Device& device, float pitch) {
    const glm::ivec2 texels = ceil(litSize(cells) / pitch);
    return {
        device, {texels, 1}, {0.5F * (glm::vec2(texels - 1) - glm::vec2(cells - 1) / pitch), 0.5F / pitch}, 1 / pitch};
}

} // namespace

WaterTracer::WaterTracer(const Scene& scene, Device& device, double spacing)
    : device_(device), absorption_(static_cast<float>(5 / std::cbrt(scene.domain.volume()))),
      liquid_(liquidField(scene.domain, device, spacing)), floorPitch_(floorPitchFor(liquid_.cells(), device)),
      floor_(floorField(liquid_.cells(), device, floorPitch_)),
      smooth_(device.allocate<float>(liquid_.densities().size())) {
    const glm::ivec3 counts = liquid_.kernel<draw::Classify<float>>().brickCounts();
    bricks_ = device.allocate<int>(counts.x * counts.y * counts.z);
}

template <class Kernel>
Kernel WaterTracer::kernel() const {
    auto made = liquid_.kernel<Kernel>();
    made.level = level;
    if constexpr (requires { made.kinds; }) {
        made.kinds = bricks_;
    }
    if constexpr (requires { made.smoothValues; }) {
        made.smoothValues = smooth_;
    }
    return made;
}

void WaterTracer::fill(const PointView& points, double foamSpeed) {
    perSpeed_ = static_cast<float>(1 / foamSpeed);
    fillLiquid(liquid_, points);
    liquid_.smoothInto(smooth_);
    device_.launch(kernel<draw::Classify<float>>(), bricks_.size());
}

void WaterTracer::look(const Eye& eye, glm::ivec2 size, View<glm::fvec4> sights) const {
    auto look = kernel<draw::LookAtWater<float>>();
    eye.aim(look, size, liquid_.placeOf({}), glm::vec3(1 / liquid_.pitch()));
    look.pitch = liquid_.pitch();
    look.perSpeed = perSpeed_;
    look.speeds = liquid_.means();
    look.sights = sights;
    device_.launch(look, sights.size);
}

ImageView WaterTracer::floorLight() {
    auto photons = kernel<draw::Photons<float>>();
    photons.lattice = {photonsAcrossCell * glm::ivec2(floor_.cells()), 1};
    photons.spacing = floorPitch_ / photonsAcrossCell;
    photons.firstTarget = {0.5F * (glm::vec2(liquid_.cells() - 1) - photons.spacing * glm::vec2(photons.lattice - 1)),
                           -0.5F};
    photons.sunlight = sunlight;
    const auto send = [&](View<glm::fvec4> landed) {
        photons.landed = landed;
        device_.launch(photons, landed.size);
    };
    floor_.fill(photons.lattice.x * photons.lattice.y, send, 1.0F / (photonsAcrossCell * photonsAcrossCell), HUGE_VALF);
    return {floor_.cells(), [this](const ImageTarget& target) {
                draw::LightFloor<float> light;
                light.absorption = absorption_ * liquid_.pitch();
                light.densities = floor_.densities();
                light.depths = floor_.means();
                light.pixels = target;
                device_.launch(light, light.depths.size);
            }};
}

void WaterTracer::findSpray(View<glm::fvec4> drops) const {
    auto spray = kernel<draw::Spray<float>>();
    spray.drops = drops;
    device_.launch(spray, drops.size);
}

} // namespace spindrift
