#include "sim/device/gl/objects.hpp"

#include <fmt/format.h>

#include <array>
#include <stdexcept>

namespace spindrift {

GlProgram::GlProgram(const std::string& title, const std::vector<Stage>& stages,
                     const std::vector<std::string>& outputs)
    : name_(glCreateProgram()) {
    std::string log;
    std::array<char, 4096> text{};
    for (const Stage& stage : stages) {
        const GLuint shader = glCreateShader(stage.kind);
        const char* source = stage.source.c_str();
        glShaderSource(shader, 1, &source, nullptr);
        glCompileShader(shader);
        glGetShaderInfoLog(shader, text.size(), nullptr, text.data());
        log += text.data();
        glAttachShader(name_, shader);
        glDeleteShader(shader);
    }
    for (GLuint output = 0; output < outputs.size(); ++output) {
        glBindFragDataLocation(name_, output, outputs[output].c_str());
    }
    glLinkProgram(name_);
    GLint linked = 0;
    glGetProgramiv(name_, GL_LINK_STATUS, &linked);
    if (linked == 0) {
        glGetProgramInfoLog(name_, text.size(), nullptr, text.data());
        glDeleteProgram(name_);
        throw std::runtime_error(
            fmt::format("{} refused the shader {}:\n{}{}", glRendererName(), title, log, text.data()));
    }
}

GlProgram::~GlProgram() {
    glDeleteProgram(name_);
}

void GlProgram::set(const char* uniform, float value) const {
    glUniform1f(glGetUniformLocation(name_, uniform), value);
}

void GlProgram::set(const char* uniform, const glm::vec3& value) const {
    glUniform3f(glGetUniformLocation(name_, uniform), value.x, value.y, value.z);
}

void GlProgram::set(const char* uniform, const glm::mat4& value) const {
    glUniformMatrix4fv(glGetUniformLocation(name_, uniform), 1, GL_FALSE, &value[0].x);
}

TexelFormat texelFormatOf(ElementType type) {
    if (type.scalar == Scalar::Int) {
        return type.components == 1 ? TexelFormat{GL_R32I, GL_RED_INTEGER, GL_INT}
                                    : TexelFormat{GL_RGBA32I, GL_RGBA_INTEGER, GL_INT};
    }
    if (type.scalar == Scalar::Double) {
        throw std::logic_error("the GL back ends have no double precision");
    }
    return type.components == 1 ? TexelFormat{GL_R32F, GL_RED, GL_FLOAT} : TexelFormat{GL_RGBA32F, GL_RGBA, GL_FLOAT};
}

bool hasGlExtension(std::string_view name) {
    for (int index = glLimit(GL_NUM_EXTENSIONS) - 1; index >= 0; --index) {
        if (name == reinterpret_cast<const char*>(glGetStringi(GL_EXTENSIONS, static_cast<GLuint>(index)))) {
            return true;
        }
    }
    return false;
}

void checkGl(const char* doing) {
    const GLenum error = glGetError();
    if (error == GL_OUT_OF_MEMORY) {
        throw std::runtime_error(fmt::format("{} ran out of memory while {}", glRendererName(), doing));
    }
    if (error != GL_NO_ERROR) {
        throw std::runtime_error(fmt::format("{} reported GL error {:#x} while {}", glRendererName(), error, doing));
    }
}

int glLimit(GLenum limit) {
    GLint value = 0;
    glGetIntegerv(limit, &value);
    return value;
}

std::string glRendererName() {
    return reinterpret_cast<const char*>(glGetString(GL_RENDERER));
}

} // namespace spindrift
