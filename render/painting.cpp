#include "render/painting.hpp"

#include "sim/embedded.hpp"

#include <fmt/format.h>

namespace spindrift {

void Eye::showTo(const GlProgram& program) const {
    program.use();
    program.set("view", view);
    program.set("projection", projection);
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
    glClearColor(0.075F * brightness, 0.085F * brightness, 0.11F * brightness, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

} // namespace spindrift
