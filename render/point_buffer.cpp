#include "render/point_buffer.hpp"

#include <fmt/format.h>

namespace spindrift {

PointBuffer::PointBuffer(Device& device, bool allowInterop, Notify notify)
    : device_(device), allowInterop_(allowInterop), notify_(std::move(notify)) {}

void PointBuffer::fill(const PointView& view) {
    const auto bytes = static_cast<GLsizeiptr>(sizeof(glm::fvec4)) * view.count;
    glBindBuffer(GL_ARRAY_BUFFER, buffer_.name());
    if (view.count != size_) {
        shared_.reset(); // Storage must not change while it is registered.
        glBufferData(GL_ARRAY_BUFFER, bytes, nullptr, GL_DYNAMIC_DRAW);
        checkGl("making room for the points");
        size_ = view.count;
    }
    if (allowInterop_ && fillInPlace(view)) {
        return;
    }
    if (staging_.size() != view.count) {
        staging_ = device_.allocate<glm::fvec4>(view.count);
    }
    view.write(staging_);
    glBufferSubData(GL_ARRAY_BUFFER, 0, bytes, device_.download(staging_).data());
}

bool PointBuffer::fillInPlace(const PointView& view) {
    try {
        if (!shared_) {
            shared_ = device_.shareVertices(buffer_.name(), view.count);
        }
        if (shared_) {
            shared_->write(view.write);
            return true;
        }
    } catch (const std::runtime_error& failure) {
        shared_.reset();
        notify_(fmt::format("{} cannot share buffers with {} ({}); copying through the host", device_.info().name,
                            glRendererName(), failure.what()));
    }
    allowInterop_ = false;
    return false;
}

} // namespace spindrift
