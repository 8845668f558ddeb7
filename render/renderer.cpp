#include "render/renderer.hpp"

#include "spindrift/errors.hpp"

#include <fmt/format.h>

namespace spindrift {

Renderer::Renderer(const Scene& scene, Device& device, bool allowInterop, Notify notify)
    : scene_(scene), interop_(device, allowInterop, std::move(notify)),
      developer_(drawingProgram({"image.vert", "develop.frag"})) {}

void Renderer::resize(glm::ivec2 size) {
    constexpr int largestSmoothed = 4096;
    const int limit = std::min(glLimit(GL_MAX_RENDERBUFFER_SIZE), glLimit(GL_MAX_TEXTURE_SIZE));
    const int side = std::max(size.x, size.y);
    if (side > limit) {
        throw InputError(fmt::format("{} draws at most {} pixels a side, not {}", glRendererName(), limit, side));
    }
    picture_.resize(size, GL_RGBA8);
    const bool isSlow = scene_.style == Style::Water && interop_.device().info().relativeSpeed <= 1;
    if (!scene_.showsImage()) {
        canvas_.resize(!isSlow && side <= std::min(largestSmoothed, limit / 2) ? 2 * size : size, GL_RGBA16F);
    }
}

template <class Painter, class SomeView>
void Renderer::paint(const SomeView& view, const Camera& camera) {
    Painter& painter = std::holds_alternative<Painter>(painter_) ? std::get<Painter>(painter_)
                                                                 : painter_.emplace<Painter>(scene_, interop_);
    const Target& target = scene_.showsImage() ? picture_ : canvas_;
    const Eye eye{camera.view(), camera.projection(static_cast<double>(target.size.x) / target.size.y), target.size,
                  scene_.palette};
    // Before the target is bound, since a GL back end binds its own.
    if constexpr (requires { painter.fill(view, eye); }) {
        painter.fill(view, eye);
    } else {
        painter.fill(view);
    }
    target.bind();
    painter.draw(view, eye);
    if constexpr (requires { painter.scale(); }) {
        scale_ = painter.scale();
    }
}

void Renderer::draw(const PointView& points, const Camera& camera) {
    if (scene_.style == Style::Water) {
        paint<WaterPainter>(points, camera);
    } else if (scene_.style == Style::Surface || scene_.style == Style::Wireframe) {
        paint<MeshPainter>(points, camera);
    } else {
        paint<PointPainter>(points, camera);
    }
}

void Renderer::draw(const FieldView& field, const Camera& camera) {
    if (scene_.style == Style::Slice || scene_.style == Style::Volume) {
        paint<FieldPainter>(field, camera);
    } else if (scene_.style == Style::Streamlines) {
        paint<StreamlinePainter>(field, camera);
    } else if (scene_.style == Style::Surface || scene_.style == Style::Wireframe) {
        paint<MeshPainter>(field, camera);
    } else {
        PointView tracers = field.tracers.value();
        tracers.solidPoses = field.solidPoses;
        paint<PointPainter>(tracers, camera);
    }
}

void Renderer::draw(const SolverView& view, const Camera& camera) {
    if (const auto* points = std::get_if<PointView>(&view)) {
        draw(*points, camera);
    } else if (const auto* field = std::get_if<FieldView>(&view)) {
        draw(*field, camera);
    } else if (const auto* sheet = std::get_if<SheetView>(&view)) {
        paint<SheetPainter>(*sheet, camera);
    } else {
        paint<ImagePainter>(std::get<ImageView>(view), camera);
    }
    if (!scene_.showsImage()) {
        develop();
    }
    checkGl("drawing");
}

void Renderer::develop() {
    picture_.bind();
    developer_.use();
    developer_.set("grain", scene_.style == Style::Water ? 1.0F : 0.0F);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, canvas_.colors.name());
    sampleBy(GL_LINEAR);
    coverViewport(noVertices_);
    if (scale_ && scene_.hasLegend) {
        (legend_ ? *legend_ : legend_.emplace()).draw(*scale_, scene_.palette, picture_.size);
    }
}

void Renderer::startReading(PictureReader& reader) const {
    reader.start(picture_.framebuffer.name(), picture_.size);
}

Image Renderer::image() const {
    PictureReader reader;
    startReading(reader);
    return reader.finish();
}

void Renderer::showInWindow(glm::ivec2 corner, glm::ivec2 room) const {
    const auto [size, inset] = Fitted(picture_.size, room);
    corner += inset;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, picture_.framebuffer.name());
    glBlitFramebuffer(0, 0, picture_.size.x, picture_.size.y, corner.x, corner.y, corner.x + size.x, corner.y + size.y,
                      GL_COLOR_BUFFER_BIT, GL_LINEAR);
}

} // namespace spindrift
