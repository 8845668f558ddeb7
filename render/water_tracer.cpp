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

} // namespace

WaterTracer::WaterTracer(const Scene& scene, Device& device, double spacing)
    : domain_(scene.domain), device_(device), spacing_(spacing),
      absorption_(static_cast<float>(5 / std::cbrt(scene.domain.volume()))) {
    const auto [cells, pitch] = liquidCells(domain_, spacing);
    const glm::vec2 lit = litSize(cells);
    const float cellsAcross = std::sqrt(lit.x * lit.y / (device.info().relativeSpeed > 1 ? 250000.0F : 20000.0F));
    texels_ = ceil(lit / cellsAcross);
    texelSize_ = cellsAcross * static_cast<float>(pitch);
}

WaterTracer::Cells::Cells(Device& device, PointField field, glm::ivec2 texels, float texelSize)
    : liquid(std::move(field)), middle(liquid.placeOf({})), floorPitch(texelSize / liquid.pitch()),
      floor(device, {texels, 1}, {0.5F * glm::vec2(texels - 1) - middle / floorPitch, 0.5F / floorPitch},
            1 / floorPitch),
      smooth(device.allocate<float>(liquid.densities().size())) {
    const glm::ivec3 counts = liquid.kernel<draw::Classify<float>>().brickCounts();
    bricks = device.allocate<int>(counts.x * counts.y * counts.z);
}

template <class Kernel>
Kernel WaterTracer::kernel() const {
    auto made = cells_->liquid.kernel<Kernel>();
    made.level = level;
    if constexpr (requires { made.kinds; }) {
        made.kinds = cells_->bricks;
    }
    if constexpr (requires { made.smoothValues; }) {
        made.smoothValues = cells_->smooth;
    }
    return made;
}

void WaterTracer::fill(const PointView& points, double foamSpeed) {
    perSpeed_ = static_cast<float>(1 / foamSpeed);
    if (isVast(domain_, device_, spacing_)) {
        Bounds bounds = boundsOf(points, device_);
        bounds.low.z = -domain_.bounds.size().z / 2; // Photons land at the foot of the cells.
        cells_.reset();
        cells_ = std::make_unique<Cells>(device_, liquidFieldAround(bounds, domain_, device_, spacing_), texels_,
                                         texelSize_);
    } else if (!cells_) {
        cells_ = std::make_unique<Cells>(device_, liquidField(domain_, device_, spacing_), texels_, texelSize_);
    }
    fillLiquid(cells_->liquid, points);
    cells_->liquid.smoothInto(cells_->smooth);
    device_.launch(kernel<draw::Classify<float>>(), cells_->bricks.size());
}

void WaterTracer::look(const Eye& eye, glm::ivec2 size, View<glm::fvec4> sights) const {
    auto look = kernel<draw::LookAtWater<float>>();
    eye.aim(look, size, cells_->liquid.placeOf({}), glm::vec3(1 / cells_->liquid.pitch()));
    look.pitch = cells_->liquid.pitch();
    look.perSpeed = perSpeed_;
    look.speeds = cells_->liquid.means();
    look.sights = sights;
    device_.launch(look, sights.size);
}

ImageView WaterTracer::floorLight() {
    auto photons = kernel<draw::Photons<float>>();
    photons.lattice = {photonsAcrossCell * glm::ivec2(cells_->floor.cells()), 1};
    photons.spacing = cells_->floorPitch / photonsAcrossCell;
    photons.firstTarget = {cells_->middle - 0.5F * photons.spacing * glm::vec2(photons.lattice - 1), -0.5F};
    photons.sunlight = sunlight;
    const auto send = [&](View<glm::fvec4> landed) {
        photons.landed = landed;
        device_.launch(photons, landed.size);
    };
    cells_->floor.fill(photons.lattice.x * photons.lattice.y, send, 1.0F / (photonsAcrossCell * photonsAcrossCell),
                       HUGE_VALF);
    return {cells_->floor.cells(), [this](const ImageTarget& target) {
                draw::LightFloor<float> light;
                light.absorption = absorption_ * cells_->liquid.pitch();
                light.densities = cells_->floor.densities();
                light.depths = cells_->floor.means();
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
