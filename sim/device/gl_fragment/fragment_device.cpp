// GL 3.3: kernels are fragment shaders, and buffers are textures that they sample and draw into.
#include "sim/device/gl_fragment/fragment_device.hpp"

#include "sim/device/gl/gl_device.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace spindrift {
namespace {

using kernels::Access;

constexpr int mostTargets = 8;

/// One triangle that covers the viewport.
constexpr const char* coverShader = R"(#version 330 core
void main() {
    gl_Position = vec4(4 * (gl_VertexID & 1) - 1, 2 * (gl_VertexID & 2) - 1, 0, 1);
})";

int rowLength() {
    return static_cast<int>(std::bit_floor(static_cast<unsigned>(std::min(glLimit(GL_MAX_TEXTURE_SIZE), 4096))));
}

int mostTexels() {
    std::array<GLint, 2> viewport{};
    glGetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport.data());
    return rowLength() * std::min({glLimit(GL_MAX_TEXTURE_SIZE), viewport[1], 1 << 17});
}

std::string describeLimits() {
    return fmt::format("buffers of up to {} elements, {} outputs to a kernel", mostTexels(),
                       glLimit(GL_MAX_DRAW_BUFFERS));
}

constexpr GlFlavor flavor{"gl-fragment", 33, "fragment", 2, describeLimits};

/// An array in rows of a texture, with a framebuffer to read and copy it by.
class Sheet {
public:
    Sheet(ElementType type, int size, int row)
        : type_(type), format_(texelFormatOf(type)), extent_(std::min(size, row), (size - 1) / row + 1) {
        glBindTexture(GL_TEXTURE_2D, texture_.name());
        glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format_.internal), extent_.x, extent_.y, 0, format_.layout,
                     format_.scalar, nullptr);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_.name(), 0);
        if (type.scalar == Scalar::Int) {
            glClearBufferiv(GL_COLOR, 0, std::array<GLint, 4>{}.data());
        } else {
            glClearBufferfv(GL_COLOR, 0, std::array<GLfloat, 4>{}.data());
        }
        checkGl("making room for a buffer");
    }

    [[nodiscard]] GLuint texture() const { return texture_.name(); }

    void write(int count, const void* source) const {
        glBindTexture(GL_TEXTURE_2D, texture());
        forEachRectangle(count, [&](int y, glm::ivec2 size, std::size_t offset) {
            glTexSubImage2D(GL_TEXTURE_2D, 0, 0, y, size.x, size.y, format_.layout, format_.scalar,
                            static_cast<const std::byte*>(source) + offset);
        });
    }

    /// `target` is an address, or an offset into the pixel buffer that is bound.
    void read(int count, std::uintptr_t target) const {
        glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.name());
        forEachRectangle(count, [&](int y, glm::ivec2 size, std::size_t offset) {
            // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes either as a pointer.
            void* place = reinterpret_cast<void*>(target + offset);
            glReadPixels(0, y, size.x, size.y, format_.layout, format_.scalar, place);
        });
    }

    void copyTo(const Sheet& target) const {
        glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.name());
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target.framebuffer_.name());
        glBlitFramebuffer(0, 0, extent_.x, extent_.y, 0, 0, extent_.x, extent_.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }

    /// A second sheet with the same contents, which a kernel can read while it draws into this one.
    const Sheet& duplicate() {
        if (!twin_) {
            twin_ = std::make_unique<Sheet>(type_, extent_.x * extent_.y, extent_.x);
        }
        copyTo(*twin_);
        return *twin_;
    }

private:
    /// The whole rows of the first `count` elements, and then the rest.
    template <class Visit>
    void forEachRectangle(int count, const Visit& visit) const {
        const int rows = count / extent_.x;
        if (rows > 0) {
            visit(0, {extent_.x, rows}, 0);
        }
        if (count % extent_.x > 0) {
            visit(rows, {count % extent_.x, 1}, type_.bytes() * static_cast<std::size_t>(rows * extent_.x));
        }
    }

    ElementType type_;
    TexelFormat format_;
    glm::ivec2 extent_;
    GlTexture texture_;
    GlFramebuffer framebuffer_;
    std::unique_ptr<Sheet> twin_;
};

Sheet& sheetOf(void* handle) {
    return *static_cast<Sheet*>(handle);
}

/// A fragment shader cannot write a GL buffer, so its texture is read into one, on the card.
class PackedBuffer final : public SharedStorage {
public:
    PackedBuffer(GLuint buffer, RawBuffer values) : buffer_(buffer), values_(std::move(values)) {}

    void write(const std::function<void(void*)>& launch) override {
        launch(values_.handle());
        glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer_);
        sheetOf(values_.handle()).read(values_.size(), 0);
        glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    }

private:
    GLuint buffer_;
    RawBuffer values_;
};

/// Kernels draw into the very texture that is shown.
class DrawnTexture final : public SharedStorage {
public:
    explicit DrawnTexture(GLuint texture) : texture_(texture) {}
    void write(const std::function<void(void*)>& launch) override { launch(&texture_); }

private:
    GLuint texture_;
};

bool isRead(const KernelArgument& argument) {
    return argument.access && argument.access != Access::Output;
}

bool isWritten(const KernelArgument& argument) {
    return argument.access == Access::Output || argument.access == Access::Update;
}

class FragmentDevice final : public GlDevice {
public:
    explicit FragmentDevice(std::shared_ptr<GlContext> context)
        : GlDevice(flavor, std::move(context),
                   fmt::format("#define ROW_BITS {}\n", std::countr_zero(static_cast<unsigned>(rowLength()))), false),
          row_(rowLength()), mostTexels_(mostTexels()) {}
    FragmentDevice(const FragmentDevice&) = delete;
    FragmentDevice& operator=(const FragmentDevice&) = delete;
    ~FragmentDevice() override { enter(); }

    [[nodiscard]] int mostElements() const override { return mostTexels_; }
    [[nodiscard]] std::size_t scratchBytes(int size) const override {
        return 2 * sizeof(int) * static_cast<std::size_t>(size) + levelBytes(size);
    }

    void write(RawBuffer& target, const void* source) override {
        enter();
        sheetOf(target.handle()).write(target.size(), source);
    }

    void read(const RawBuffer& source, void* target) override {
        enter();
        sheetOf(source.handle()).read(source.size(), reinterpret_cast<std::uintptr_t>(target));
        checkGl("computing");
    }

    void copy(const RawBuffer& source, RawBuffer& target) override {
        enter();
        sheetOf(source.handle()).copyTo(sheetOf(target.handle()));
    }

    std::unique_ptr<SharedStorage> shareBuffer(unsigned glBuffer, ElementType type, int size) override {
        return std::make_unique<PackedBuffer>(glBuffer, allocate(type, size));
    }

    std::unique_ptr<SharedStorage> shareTexture(unsigned glTexture) override {
        return std::make_unique<DrawnTexture>(glTexture);
    }

private:
    RawBuffer::Memory allocateZeros(ElementType type, int size) override {
        enter();
        return {std::make_unique<Sheet>(type, size, row_).release(), [context = glContext()](void* handle) {
                    context->makeCurrent();
                    std::default_delete<Sheet>()(static_cast<Sheet*>(handle));
                }};
    }

    GlProgram link(const std::string& title, const std::string& source, const Arguments& arguments) override {
        std::vector<std::string> outputs;
        for (const KernelArgument& argument : arguments) {
            if (isWritten(argument)) {
                outputs.push_back(fmt::format("{}Out", argument.name));
            }
        }
        GlProgram program(title, {{GL_VERTEX_SHADER, coverShader}, {GL_FRAGMENT_SHADER, source}}, outputs);
        program.use();
        GLint unit = 0;
        for (const KernelArgument& argument : arguments) {
            if (isRead(argument)) {
                glUniform1i(glGetUniformLocation(program.name(), argument.name), unit++);
            }
        }
        return program;
    }

    void bindBuffers(const Arguments& arguments) override {
        GLenum unit = GL_TEXTURE0;
        std::vector<GLuint> written;
        for (const KernelArgument& argument : arguments) {
            if (isRead(argument)) {
                Sheet& sheet = sheetOf(argument.handle);
                glActiveTexture(unit++);
                glBindTexture(GL_TEXTURE_2D, isWritten(argument) ? sheet.duplicate().texture() : sheet.texture());
            }
            if (isWritten(argument)) {
                written.push_back(argument.textureWidth > 0 ? *static_cast<GLuint*>(argument.handle)
                                                            : sheetOf(argument.handle).texture());
            }
        }
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, targets_.name());
        std::array<GLenum, mostTargets> attachments{};
        for (GLenum target = 0; target < mostTargets; ++target) {
            attachments.at(target) = GL_COLOR_ATTACHMENT0 + target;
            glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, attachments.at(target), GL_TEXTURE_2D,
                                   target < written.size() ? written[target] : 0, 0);
        }
        glDrawBuffers(static_cast<GLsizei>(written.size()), attachments.data());
        glBindVertexArray(noVertices_.name());
        targetRow_ = textureWidthOf(arguments) > 0 ? textureWidthOf(arguments) : row_;
    }

    void runElements(Range range, int /*elementsPerGroup*/) override {
        const int last = range.first + range.count - 1;
        glViewport(0, range.first / targetRow_, std::min(targetRow_, last + 1),
                   last / targetRow_ - range.first / targetRow_ + 1);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }

    void growScratch(int size) override {
        growLevels(size);
        growSpares(size);
    }

    void runSort(const Buffer<int>& keys, int /*bits*/, Buffer<int>& sortedKeys, Buffer<int>& order) override {
        const int passes = std::max(1, std::bit_width(static_cast<unsigned>(keys.size() - 1)));
        sortInPasses(passes, keys, sortedKeys, order, [&](const SortPass& pass) {
            runPrimitive("merge", keys.size(),
                         {number("count", keys.size()), number("width", 1 << pass.number), pass.keys, pass.order,
                          pass.nextKeys, pass.nextOrder});
        });
    }

    int row_;
    int targetRow_ = 1;
    int mostTexels_;
    GlFramebuffer targets_;
    GlVertexArray noVertices_;
};

} // namespace

std::vector<std::string> describeGlFragmentDevices() {
    return describeGlDevices(flavor);
}

std::unique_ptr<Device> openGlFragmentDevice(const DeviceOptions& options) {
    return std::make_unique<FragmentDevice>(openGlContext(flavor, options));
}

} // namespace spindrift
