#include "render/field_painter.hpp"

#include "kernels/draw/kernels.hpp"

namespace spindrift {

FieldPainter::FieldPainter(const Scene& scene, Interop& interop)
    : scene_(scene), device_(interop.device()), texture_(interop, false),
      program_(drawingProgram({"image.vert", "field.frag"})), scenery_(scene) {}

void FieldPainter::fill(const FieldView& field, const Eye& eye) {
    constexpr float depthOfDomain = 30; // optical, at the top of the range
    constexpr double raysPerCell = 5;
    const glm::ivec3 cells = field.cells;
    if (values_.size() == 0) {
        values_ = device_.allocate<float>(cells.x * cells.y * cells.z);
    }
    field.write(values_);

    const bool isSlice = scene_.style == Style::Slice;
    const int across = std::max({cells.x, cells.y, cells.z});
    const double scale = isSlice ? 0.5 : std::min(0.5, raysPerCell * across / eye.pixels.y);
    const glm::ivec2 size = ceil(scale * glm::dvec2(eye.pixels));
    const glm::vec3 perMetre = glm::dvec3(cells) / max(scene_.domain.bounds.size(), scene_.domain.spacing);
    const glm::vec3 middle = 0.5F * glm::vec3(cells - 1);

    kernels::draw::March<float> march;
    march.cells = cells;
    eye.aim(march, size, middle, perMetre);
    if (const int axis = scene_.fieldLook.sliceAxis; isSlice) {
        const auto offset = static_cast<float>(scene_.fieldLook.sliceAt - scene_.domain.bounds.center()[axis]);
        march.slice[axis] = 1;
        march.slice.w = middle[axis] + std::clamp(perMetre[axis] * offset, -middle[axis], middle[axis]);
    }
    march.perValue = static_cast<float>(1 / scene_.fieldLook.top.value_or(field.typicalValue));
    march.extinction = depthOfDomain / static_cast<float>(across);
    march.values = values_;
    texture_.fill({size, [&](const ImageTarget& target) {
                       march.pixels = target;
                       device_.launch(march, size.x * size.y);
                   }});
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
    program_.use();
    program_.set("greyness",
                 scene_.style == Style::Volume && scene_.fieldLook.quantity == Quantity::Smoke ? 1.0F : 0.0F);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, texture_.name());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glBindVertexArray(noVertices_.name());
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glDisable(GL_BLEND);
    if (scene_.domain.flat) {
        drawScenery();
    }
}

} // namespace spindrift
