#include "render/sheet_painter.hpp"

namespace spindrift {
namespace {

constexpr GLuint endOfStrip = 0xffffffff;

std::vector<GLuint> triangleStrips(GLuint side) {
    std::vector<GLuint> indices;
    for (GLuint row = 0; row + 1 < side; ++row) {
        for (GLuint vertex = row * side; vertex < (row + 1) * side; ++vertex) {
            indices.insert(indices.end(), {vertex + side, vertex});
        }
        indices.push_back(endOfStrip);
    }
    return indices;
}

std::vector<GLuint> rowsAndColumns(GLuint side) {
    std::vector<GLuint> indices;
    for (GLuint line = 0; line < 2 * side; ++line) {
        for (GLuint along = 0; along < side; ++along) {
            indices.push_back(line < side ? line * side + along : along * side + line - side);
        }
        indices.push_back(endOfStrip);
    }
    return indices;
}

} // namespace

SheetPainter::SheetPainter(const Scene& scene, Interop& interop)
    : scene_(scene), positions_(interop), normals_(interop), program_(drawingProgram({"sheet.vert", "sheet.frag"})) {}

void SheetPainter::joinVertices(int side) {
    const std::vector<GLuint> indices = scene_.style == Style::Surface ? triangleStrips(side) : rowsAndColumns(side);
    indexCount_ = static_cast<GLsizei>(indices.size());
    glBindVertexArray(layout_.name());
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.name());
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, static_cast<GLsizeiptr>(sizeof(GLuint) * indices.size()), indices.data(),
                 GL_STATIC_DRAW);
}

void SheetPainter::fill(const SheetView& sheet) {
    positions_.fill(sheet.side * sheet.side, sheet.writePositions);
    if (scene_.style == Style::Surface) {
        normals_.fill(sheet.side * sheet.side, sheet.writeNormals);
    }
    if (scene_.style != Style::Points && indexCount_ == 0) {
        joinVertices(sheet.side);
    }
}

void SheetPainter::draw(const SheetView& sheet, const Eye& eye) const {
    const bool isSurface = scene_.style == Style::Surface;
    clearPicture();
    eye.showTo(program_);
    program_.set("height", static_cast<float>(scene_.domain.bounds.size().z));
    program_.set("isLit", isSurface ? 1.0F : 0.0F);
    glBindVertexArray(layout_.name());
    positions_.bindAsAttribute(0);
    if (isSurface) {
        normals_.bindAsAttribute(1);
    }
    glEnable(GL_DEPTH_TEST);
    if (scene_.style == Style::Points) {
        glDrawArrays(GL_POINTS, 0, sheet.side * sheet.side);
    } else {
        glEnable(GL_PRIMITIVE_RESTART);
        glPrimitiveRestartIndex(endOfStrip);
        glDrawElements(isSurface ? GL_TRIANGLE_STRIP : GL_LINE_STRIP, indexCount_, GL_UNSIGNED_INT, nullptr);
        glDisable(GL_PRIMITIVE_RESTART);
    }
    glDisable(GL_DEPTH_TEST);
}

} // namespace spindrift
