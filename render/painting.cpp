#include "render/painting.hpp"

#include "sim/embedded.hpp"

#include <fmt/format.h>

namespace spindrift {

void Eye::showTo(const GlProgram& program) const {
    program.use();
    program.set("view", view);
    program.set("projection", projection);
    program.set("palette", static_cast<float>(palette));
}

void Target::resize(glm::ivec2 newSize, GLint colorFormat) {
    if (std::exchange(size, newSize) == newSize) {
        return;
    }
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
    const auto attach = [&](const GlTexture& texture, GLint format, GLenum layout, GLenum attachment) {
        glBindTexture(GL_TEXTURE_2D, texture.name());
        glTexImage2D(GL_TEXTURE_2D, 0, format, size.x, size.y, 0, layout, GL_UNSIGNED_BYTE, nullptr);
        sampleBy(GL_NEAREST);
        glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture.name(), 0);
    };
    attach(colors, colorFormat, GL_RGBA, GL_COLOR_ATTACHMENT0);
    attach(depths, GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_DEPTH_ATTACHMENT);
    checkGl("making room for the picture");
}

void Target::bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
    glViewport(0, 0, size.x, size.y);
}

void sampleBy(GLint filter) {
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void coverViewport(const GlVertexArray& noVertices) {
    glBindVertexArray(noVertices.name());
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

GlProgram drawingProgram(const std::vector<std::string>& files) {
    const std::map<std::string, GLenum> kinds{
        {"vert", GL_VERTEX_SHADER}, {"geom", GL_GEOMETRY_SHADER}, {"frag", GL_FRAGMENT_SHADER}};
    std::vector<GlProgram::Stage> stages;
    stages.reserve(files.size());
    for (const std::string& file : files) {
        stages.push_back({kinds.at(file.substr(file.find('.') + 1)),
                          fmt::format("#version 330 core\n{}{}", embeddedFiles().at("shaders/draw/light.glsl"),
                                      embeddedFiles().at("shaders/draw/" + file))});
    }
    return {files.back(), stages};
}

void clearPicture(float brightness) {
    glClearColor(0.0065F * brightness, 0.008F * brightness, 0.012F * brightness, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

} // namespace spindrift
