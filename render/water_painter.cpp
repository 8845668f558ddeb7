#include "render/water_painter.hpp"

namespace spindrift {
namespace {

/// Flattens all that is above the floor onto a rectangle of it, along the sunlight.
Eye sunOver(const Domain& domain, glm::vec2 size) {
    constexpr int pixels = 768;
    const auto height = static_cast<float>(domain.bounds.size().z);
    const glm::vec2 slant = -2.0F * glm::vec2(WaterTracer::sunlight) / WaterTracer::sunlight.z / size;
    return {
        glm::mat4(1),
        {{2 / size.x, 0, 0, 0}, {0, 2 / size.y, 0, 0}, {slant, -0.5F / height, 0}, {slant * height / 2.0F, 0.7F, 1}},
        glm::ivec2(pixels)};
}

} // namespace

WaterPainter::WaterPainter(const Scene& scene, Interop& interop)
    : scene_(scene), device_(interop.device()), sights_(interop), spray_(interop), floorLight_(interop, false),
      waterProgram_(drawingProgram({"image.vert", "water.frag"})),
      sprayProgram_(drawingProgram({"spray.vert", "sphere.geom", "spray.frag"})), scenery_(scene) {}

void WaterPainter::fill(const PointView& points, Eye eye) {
    eye.view *= points.tankPose;
    if (!tracer_) {
        tracer_.emplace(scene_, device_, points.spacing);
    }
    WaterTracer& tracer = *tracer_;
    tracer.fill(points, scene_.colorSpeed.value_or(points.typicalSpeed));
    sightSize_ = (eye.pixels + 1) / 2;
    sights_.fill(sightSize_.x * sightSize_.y, [&](View<glm::fvec4> sights) { tracer.look(eye, sightSize_, sights); });
    floorLight_.fill(tracer.floorLight());
    spray_.fill(points.count, [&](View<glm::fvec4> drops) { tracer.findSpray(drops); });
    drawSolids(points, eye, sunOver(scene_.domain, tracer.floorSize()));

    eye.showTo(waterProgram_);
    waterProgram_.set("lightMap", glm::vec3(tracer.floorSize(), 0));
    waterProgram_.set("absorption", tracer.absorption());
}

void WaterPainter::drawSolids(const PointView& points, const Eye& eye, const Eye& sun) {
    const auto begin = [](Target& picture, glm::ivec2 size) {
        picture.resize(size, GL_RGBA16F);
        picture.bind();
        clearPicture();
    };
    glEnable(GL_DEPTH_TEST);
    begin(seen_, eye.pixels);
    scenery_.draw(points.solidPoses, eye, false);
    begin(shadows_, sun.pixels);
    scenery_.drawSolids(points.solidPoses, sun);
    glDisable(GL_DEPTH_TEST);
}

void WaterPainter::bindTextures() const {
    int unit = 5;
    const auto bind = [&](const char* sampler, GLenum target, GLuint texture) {
        glActiveTexture(GL_TEXTURE0 + --unit);
        glBindTexture(target, texture);
        glUniform1i(glGetUniformLocation(waterProgram_.name(), sampler), unit);
    };
    bind("sights", GL_TEXTURE_BUFFER, sightTexture_.name());
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, sights_.name());
    bind("solids", GL_TEXTURE_2D, seen_.colors.name());
    bind("solidDepths", GL_TEXTURE_2D, seen_.depths.name());
    bind("shadows", GL_TEXTURE_2D, shadows_.depths.name());
    bind("floorLight", GL_TEXTURE_2D, floorLight_.name());
    sampleBy(GL_LINEAR);
}

void WaterPainter::draw(const PointView& points, Eye eye) const {
    constexpr double tilesAcross = 24;
    eye.view *= points.tankPose;
    const glm::dvec3 size = scene_.domain.bounds.size();
    waterProgram_.use();
    bindTextures();
    waterProgram_.set("sightSize", glm::vec3(sightSize_, 0));
    waterProgram_.set("fromClip", inverse(eye.projection * eye.view));
    waterProgram_.set("eye", glm::vec3(inverse(eye.view)[3]));
    waterProgram_.set("halfSize", glm::vec3(0.5 * size));
    waterProgram_.set("sunlight", WaterTracer::sunlight);
    waterProgram_.set("spacing", static_cast<float>(points.spacing));
    waterProgram_.set("tile", static_cast<float>(length(size) / tilesAcross));
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_ALWAYS);
    coverViewport(noVertices_);
    glDepthFunc(GL_LESS);
    drawSpray(points, eye);
    glDisable(GL_DEPTH_TEST);
}

void WaterPainter::drawSpray(const PointView& points, const Eye& eye) const {
    eye.showTo(sprayProgram_);
    sprayProgram_.set("radius", static_cast<float>(0.35 * points.spacing));
    sprayProgram_.set("leastAngle", eye.leastAngle());
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, seen_.depths.name());
    glBindVertexArray(sprayLayout_.name());
    spray_.bindAsAttribute(0);
    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glDrawArrays(GL_POINTS, 0, points.count);
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
}

} // namespace spindrift
