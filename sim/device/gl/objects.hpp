// Owners of GL objects. Their context must be current when they are made, used and destroyed.
#pragma once

#include "sim/device/buffer.hpp"

#include <glad/gl.h>
#include <glm/glm.hpp>

#include <string>
#include <utility>
#include <vector>

namespace spindrift {

template <auto& generate, auto& destroy>
class GlObject {
public:
    GlObject() { generate(1, &name_); }
    GlObject(GlObject&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    ~GlObject() { destroy(1, &name_); }

    GlObject& operator=(GlObject&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }

    [[nodiscard]] GLuint name() const { return name_; }

private:
    GLuint name_ = 0;
};

using GlBuffer = GlObject<glGenBuffers, glDeleteBuffers>;
using GlTexture = GlObject<glGenTextures, glDeleteTextures>;
using GlVertexArray = GlObject<glGenVertexArrays, glDeleteVertexArrays>;
using GlFramebuffer = GlObject<glGenFramebuffers, glDeleteFramebuffers>;

class GlProgram {
public:
    struct Stage {
        GLenum kind;
        std::string source;
    };

    /// `outputs` go to the draw buffers in order. Throws with the driver's log.
    GlProgram(const std::string& title, const std::vector<Stage>& stages, const std::vector<std::string>& outputs = {});
    GlProgram(GlProgram&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    GlProgram(const GlProgram&) = delete;
    GlProgram& operator=(const GlProgram&) = delete;
    ~GlProgram();

    [[nodiscard]] GLuint name() const { return name_; }
    void use() const { glUseProgram(name_); }

    /// The program must be in use.
    void set(const char* uniform, float value) const;
    void set(const char* uniform, const glm::vec3& value) const;
    void set(const char* uniform, const glm::mat4& value) const;

private:
    GLuint name_;
};

struct TexelFormat {
    GLenum internal;
    GLenum layout;
    GLenum scalar;
};

/// How a texture holds an element exactly.
TexelFormat texelFormatOf(ElementType type);

bool hasGlExtension(std::string_view name);

/// Throws if GL has noted an error since the last call.
void checkGl(const char* doing);

int glLimit(GLenum limit);

/// The name of the device that the current context draws with.
std::string glRendererName();

} // namespace spindrift
