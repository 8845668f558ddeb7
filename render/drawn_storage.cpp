#include "render/drawn_storage.hpp"

#include "spindrift/errors.hpp"

#include <fmt/format.h>

namespace spindrift {

bool Interop::write(Shared& shared, const std::function<Shared()>& share, const std::function<void(void*)>& launch) {
    try {
        if (allowed_ && !shared) {
            shared = share();
        }
        if (allowed_ && shared) {
            shared->write(launch);
            return true;
        }
    } catch (const std::runtime_error& failure) {
        notify_(fmt::format("{} cannot share buffers with {} ({}); copying through the host", device_.info().name,
                            glRendererName(), failure.what()));
    }
    shared.reset();
    allowed_ = false;
    return false;
}

template <class T>
const T* Staging<T>::fetch(Device& device, int count, const std::function<void(View<T>)>& write) {
    if (onDevice_.size() != count) {
        onDevice_ = device.allocate<T>(count);
    }
    write(onDevice_);
    if (device.info().backend == "cpu") {
        return View<T>(onDevice_).data;
    }
    onHost_.resize(static_cast<std::size_t>(count));
    device.read(onDevice_, onHost_.data());
    return onHost_.data();
}

template <class T>
void DrawnBuffer<T>::fill(int count, const std::function<void(View<T>)>& write) {
    const auto bytes = static_cast<GLsizeiptr>(sizeof(T)) * count;
    if (count != size_) {
        shared_.reset(); // Storage must not change while it is registered.
        glBindBuffer(GL_ARRAY_BUFFER, name());
        glBufferData(GL_ARRAY_BUFFER, bytes, nullptr, GL_DYNAMIC_DRAW);
        checkGl("making room for what is drawn");
        size_ = count;
    }
    Device& device = interop_.device();
    const auto share = [&] { return device.shareBuffer(name(), elementTypeOf<T>(), count); };
    if (!interop_.write(shared_, share, [&](void* handle) { write({static_cast<T*>(handle), count}); })) {
        const T* values = staging_.fetch(device, count, write);
        glBindBuffer(GL_ARRAY_BUFFER, name());
        glBufferSubData(GL_ARRAY_BUFFER, 0, bytes, values);
    }
}

template <class T>
void DrawnBuffer<T>::bindAsAttribute(GLuint location) const {
    glBindBuffer(GL_ARRAY_BUFFER, name());
    glEnableVertexAttribArray(location);
    glVertexAttribPointer(location, 4, GL_FLOAT, GL_FALSE, 0, nullptr);
}

template class DrawnBuffer<glm::fvec4>;
template class DrawnBuffer<int>;

DrawnTexture::DrawnTexture(Interop& interop, bool throughPixelBuffer) : interop_(interop) {
    if (throughPixelBuffer) {
        pixelBuffer_.emplace(interop);
    }
}

void DrawnTexture::resize(glm::ivec2 size) {
    if (std::max(size.x, size.y) > glLimit(GL_MAX_TEXTURE_SIZE)) {
        throw InputError(fmt::format("{} shows images of at most {} pixels a side, not {} x {}", glRendererName(),
                                     glLimit(GL_MAX_TEXTURE_SIZE), size.x, size.y));
    }
    shared_.reset();
    glBindTexture(GL_TEXTURE_2D, name());
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    checkGl("making room for the image");
    size_ = size;
}

void DrawnTexture::copyFrom(GLuint pixelBuffer, const int* pixels) const {
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, pixelBuffer);
    glBindTexture(GL_TEXTURE_2D, name());
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size_.x, size_.y, GL_RGBA, GL_UNSIGNED_INT_8_8_8_8_REV, pixels);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

void DrawnTexture::fill(const ImageView& image) {
    if (image.size != size_) {
        resize(image.size);
    }
    const int count = size_.x * size_.y;
    const auto intoBuffer = [&](View<int> pixels) { image.write({pixels}); };
    const auto intoTexture = [&](void* texture) { image.write({{}, texture, size_.x}); };
    if (pixelBuffer_) {
        pixelBuffer_->fill(count, intoBuffer);
        copyFrom(pixelBuffer_->name(), nullptr);
    } else if (!interop_.write(shared_, [&] { return interop_.device().shareTexture(name()); }, intoTexture)) {
        copyFrom(0, staging_.fetch(interop_.device(), count, intoBuffer));
    }
}

} // namespace spindrift
