// The GL buffers and textures that a solver's views are written into.
#pragma once

#include "sim/device/device.hpp"
#include "sim/device/gl/objects.hpp"
#include "sim/scene/scene.hpp"
#include "sim/solvers/views.hpp"

namespace spindrift {

/// Tells the user something, once.
using Notify = std::function<void(const std::string&)>;

/// Lets a device write GL's storage in place where it can. On the CPU, and after any failure, all goes through the
/// host.
class Interop {
public:
    using Shared = std::unique_ptr<SharedStorage>;

    Interop(Device& device, bool allowed, Notify notify)
        : device_(device), allowed_(allowed), notify_(std::move(notify)) {}

    [[nodiscard]] Device& device() const { return device_; }
    [[nodiscard]] bool isInUse() const { return allowed_; }

    /// Calls `share` unless `shared` is set, and writes through that. Returns whether it worked.
    bool write(Shared& shared, const std::function<Shared()>& share, const std::function<void(void*)>& launch);

private:
    Device& device_;
    bool allowed_;
    Notify notify_;
};

/// Results on their way from a device to GL.
template <class T>
class Staging {
public:
    /// They stay until the next call.
    const T* fetch(Device& device, int count, const std::function<void(View<T>)>& write);

private:
    Buffer<T> onDevice_;
    std::vector<T> onHost_;
};

template <class T>
class DrawnBuffer {
public:
    explicit DrawnBuffer(Interop& interop) : interop_(interop) {}

    void fill(int count, const std::function<void(View<T>)>& write);
    [[nodiscard]] GLuint name() const { return buffer_.name(); }

    /// For a buffer of fvec4, in the vertex array that is bound.
    void bindAsAttribute(GLuint location) const;

private:
    Interop& interop_;
    GlBuffer buffer_;
    int size_ = -1;
    Interop::Shared shared_;
    Staging<T> staging_;
};

class DrawnTexture {
public:
    /// The device writes a pixel buffer that GL then copies, or else the texture itself.
    DrawnTexture(Interop& interop, bool throughPixelBuffer);

    /// Throws InputError for an image that is larger than the driver allows.
    void fill(const ImageView& image);
    [[nodiscard]] GLuint name() const { return texture_.name(); }

private:
    void resize(glm::ivec2 size);
    void copyFrom(GLuint pixelBuffer, const int* pixels) const;

    Interop& interop_;
    GlTexture texture_;
    glm::ivec2 size_{0};
    std::optional<DrawnBuffer<int>> pixelBuffer_;
    Interop::Shared shared_;
    Staging<int> staging_;
};

} // namespace spindrift
