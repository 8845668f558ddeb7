#pragma once

#include "sim/device/gl/objects.hpp"
#include "sim/solvers/solver.hpp"

namespace spindrift {

/// Tells the user something, once.
using Notify = std::function<void(const std::string&)>;

/// The vertex buffer that points are drawn from. The device writes it in place where it can; after any failure of
/// that, and on the CPU, the vertices go through the host.
class PointBuffer {
public:
    PointBuffer(Device& device, bool allowInterop, Notify notify);

    void fill(const PointView& view);
    [[nodiscard]] GLuint name() const { return buffer_.name(); }
    [[nodiscard]] bool usesInterop() const { return shared_ != nullptr; }

private:
    bool fillInPlace(const PointView& view);

    Device& device_;
    bool allowInterop_;
    Notify notify_;
    GlBuffer buffer_;
    int size_ = -1;
    std::unique_ptr<SharedVertices> shared_;
    Buffer<glm::fvec4> staging_;
};

} // namespace spindrift
