#include "render/field_painter.hpp"

#include "kernels/draw/kernels.hpp"

namespace spindrift {

FieldPainter::FieldPainter(const Scene& scene, Interop& interop)
    : scene_(scene), device_(interop.device()),
      range_(device_,
             scene.fieldLook.quantity == Quantity::Smoke ? scene.fieldLook.top.value_or(1) : scene.fieldLook.top,
             0.998),
      texture_(interop, false), program_(drawingProgram({"image.vert", "field.frag"})), scenery_(scene) {}

void FieldPainter::fill(const FieldView& field, const Eye& eye) {
    constexpr float depthOfDomain = 30; // optical, at the top of the range
    constexpr double raysPerCell = 5;
    const glm::ivec3 cells = field.cells;
    if (values_.size() == 0) {
        values_ = device_.allocate<float>(cells.x * cells.y * cells.z);
    }
    field.write(values_);
    range_.follow(values_, field.typicalValue);

    const bool isSlice = scene_.style == Style::Slice;
    const int across = std::max({cells.x, cells.y, cells.z});
    const double scale = isSlice ? 0.5 : std::min(0.5, raysPerCell * across / eye.pixels.y);
    const glm::ivec2 size = ceil(scale * glm::dvec2(eye.pixels));
    glm::vec3 perMetre = 1.0 / field.pitch;
    perMetre.y = scene_.domain.flat ? perMetre.x : perMetre.y;
    const glm::vec3 middle = 0.5F * glm::vec3(cells - 1);

    kernels::draw::March<float> march;
    march.cells = cells;
    eye.aim(march, size, middle, perMetre);
    if (const int axis = scene_.fieldLook.sliceAxis; isSlice) {
        const auto offset = static_cast<float>(scene_.fieldLook.sliceAt - scene_.domain.bounds.center()[axis]);
        march.slice[axis] = 1;
        march.slice.w = middle[axis] + std::clamp(perMetre[axis] * offset, -middle[axis], middle[axis]);
    }
    march.perValue = static_cast<float>(1 / range_.top());
    march.extinction = depthOfDomain / static_cast<float>(across);
    march.values = values_;
    texture_.fill({size, [&](const ImageTarget& target) {
                       march.pixels = target;
                       device_.launch(march, size.x * size.y);
                   }});
}

std::optional<Scale> FieldPainter::scale() const {
    const std::map<Quantity, std::string> names{
        {Quantity::Smoke, "Smoke, share"},
        {Quantity::Temperature, "Warmth, K"},
        {Quantity::Velocity, scene_.fieldLook.averaged ? "Mean speed, m/s" : "Speed, m/s"},
        {Quantity::Vorticity, "Vorticity, 1/s"}};
    return isGrey() ? std::nullopt : std::optional<Scale>({names.at(scene_.fieldLook.quantity), range_.top()});
}

void FieldPainter::draw(const FieldView& field, const Eye& eye) const {
    const auto drawScenery = [&] {
        glEnable(GL_DEPTH_TEST);
        scenery_.draw(field.solidPoses, eye, !scene_.domain.flat);
        glDisable(GL_DEPTH_TEST);
    };
    clearPicture();
    if (!scene_.domain.flat) {
        drawScenery();
    }
    eye.showTo(program_);
    program_.set("greyness", isGrey() ? 1.0F : 0.0F);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, texture_.name());
    sampleBy(GL_LINEAR);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    coverViewport(noVertices_);
    glDisable(GL_BLEND);
    if (scene_.domain.flat) {
        drawScenery();
    }
}

} // namespace spindrift
