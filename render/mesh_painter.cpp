#include "render/mesh_painter.hpp"

#include "kernels/draw/kernels.hpp"

namespace spindrift {
namespace {

/// Without a level, a surface encloses a share of the domain, or what is a third smoke.
std::optional<double> givenLevel(const FieldLook& look) {
    return look.quantity == Quantity::Smoke ? look.level.value_or(0.3) : look.level;
}

/// A wake fills little of its tunnel, and a larger share would wrap it in its noise.
double shareOutside(const Scene& scene) {
    return scene.solids.empty() ? 0.97 : 0.992;
}

} // namespace

MeshPainter::MeshPainter(const Scene& scene, Interop& interop)
    : scene_(scene), device_(interop.device()), level_(device_, givenLevel(scene.fieldLook), shareOutside(scene)),
      speeds_(device_, scene.colorSpeed), positions_(interop), normals_(interop), corners_(interop),
      program_(drawingProgram({"surface.vert", "surface.frag"})), scenery_(scene) {}

void MeshPainter::fill(const PointView& points) {
    LiquidSurface& liquid = liquid_ ? *liquid_ : liquid_.emplace(scene_.domain, device_, points.spacing);
    fillFrom(liquid.find(points), points.typicalSpeed);
}

void MeshPainter::fill(const FieldView& field) {
    if (!mesher_) {
        mesher_.emplace(device_, field.cells, field.pitch, 0.5F * glm::vec3(field.cells - 1));
        flows_ = device_.allocate<glm::fvec4>(field.cells.x * field.cells.y * field.cells.z);
        values_ = device_.allocate<float>(flows_.size());
        cellSpeeds_ = device_.allocate<float>(flows_.size());
    }
    field.writeFlow(flows_);
    kernels::draw::MeasureFlow<float> measure;
    measure.cells = field.cells;
    measure.pitch = field.pitch;
    measure.flows = flows_;
    measure.speeds = cellSpeeds_;
    measure.vortices = values_;
    device_.launch(measure, flows_.size());
    const bool showsVortices = scene_.fieldLook.quantity == Quantity::Vortices;
    if (!showsVortices) {
        field.write(values_);
    }
    // The weakest vortex that shows turns about as fast as the flow crosses the domain.
    const double typicalRate = 60 * field.typicalSpeed / length(scene_.domain.bounds.size());
    level_.follow(values_, showsVortices ? typicalRate : field.typicalValue);
    mesher_->find(values_, static_cast<float>(level_.top()), cellSpeeds_);
    fillFrom(*mesher_, field.typicalSpeed);
}

// Storage grows in leaps, since each change has to be shared with the device anew.
void MeshPainter::fillFrom(const Mesher& mesher, double typicalSpeed) {
    const glm::ivec2 needed(mesher.vertexCount(), mesher.cornerCount());
    room_ = all(lessThanEqual(needed, room_)) ? room_ : needed + needed / 2;
    cornerCount_ = needed.y;
    positions_.fill(room_.x, [&](View<glm::fvec4> positions) {
        mesher.writePositions(positions);
        speeds_.follow(View<glm::fvec4>{positions.data, needed.x}, typicalSpeed);
    });
    normals_.fill(room_.x, [&](View<glm::fvec4> normals) { mesher.writeNormals(normals); });
    corners_.fill(room_.y, [&](View<int> corners) { mesher.writeCorners(corners); });
}

void MeshPainter::draw(const PointView& points, Eye eye) const {
    eye.view *= points.tankPose;
    drawAmong(points.solidPoses, eye);
}

void MeshPainter::drawAmong(const std::vector<glm::mat4>& solidPoses, const Eye& eye) const {
    const bool asWires = scene_.style == Style::Wireframe;
    clearPicture();
    glEnable(GL_DEPTH_TEST);
    scenery_.draw(solidPoses, eye);
    eye.showTo(program_);
    program_.set("topSpeed", static_cast<float>(speeds_.top()));
    glBindVertexArray(layout_.name());
    positions_.bindAsAttribute(0);
    normals_.bindAsAttribute(1);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, corners_.name());
    glEnable(GL_CULL_FACE);
    glPolygonMode(GL_FRONT_AND_BACK, asWires ? GL_LINE : GL_FILL);
    glDrawElements(GL_TRIANGLES, cornerCount_, GL_UNSIGNED_INT, nullptr);
    glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    glDisable(GL_CULL_FACE);
    glDisable(GL_DEPTH_TEST);
}

} // namespace spindrift
