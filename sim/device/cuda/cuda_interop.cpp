#include "sim/device/cuda/cuda_interop.hpp"

#include "sim/device/cuda/status.hpp"

#include <glad/gl.h> // before CUDA's header, which would include the system's

#include <cuda_gl_interop.h>

#include <bit>

namespace spindrift {
namespace {

class Registered : public SharedStorage {
public:
    Registered(cudaGraphicsResource_t resource, cudaStream_t stream)
        : resource_(resource, cudaGraphicsUnregisterResource), stream_(stream) {}

    void write(const std::function<void(void*)>& launch) final {
        cudaGraphicsResource_t resource = resource_.get();
        checkCuda(cudaGraphicsMapResources(1, &resource, stream_));
        try {
            launch(mappedHandle(resource));
        } catch (...) {
            cudaGraphicsUnmapResources(1, &resource, stream_);
            throw;
        }
        checkCuda(cudaGraphicsUnmapResources(1, &resource, stream_));
    }

protected:
    [[nodiscard]] cudaStream_t stream() const { return stream_; }

private:
    /// It may change at every map.
    virtual void* mappedHandle(cudaGraphicsResource_t resource) = 0;

    std::shared_ptr<cudaGraphicsResource> resource_;
    cudaStream_t stream_;
};

class RegisteredBuffer final : public Registered {
public:
    using Registered::Registered;

private:
    void* mappedHandle(cudaGraphicsResource_t resource) override {
        void* address = nullptr;
        std::size_t bytes = 0;
        checkCuda(cudaGraphicsResourceGetMappedPointer(&address, &bytes, resource));
        return address;
    }
};

class RegisteredTexture final : public Registered {
public:
    using Registered::Registered;

private:
    void* mappedHandle(cudaGraphicsResource_t resource) override {
        cudaArray_t array = nullptr;
        checkCuda(cudaGraphicsSubResourceGetMappedArray(&array, resource, 0, 0));
        if (array != array_) {
            cudaResourceDesc description{};
            description.resType = cudaResourceTypeArray;
            description.res.array.array = array;
            cudaSurfaceObject_t surface = 0;
            checkCuda(cudaCreateSurfaceObject(&surface, &description));
            surface_.reset(std::bit_cast<void*>(surface), [stream = stream()](void* handle) {
                cudaStreamSynchronize(stream); // A kernel may still be writing it.
                cudaDestroySurfaceObject(std::bit_cast<cudaSurfaceObject_t>(handle));
            });
            array_ = array;
        }
        return surface_.get();
    }

    cudaArray_t array_ = nullptr;
    std::shared_ptr<void> surface_;
};

} // namespace

std::unique_ptr<SharedStorage> registerBuffer(unsigned glBuffer, cudaStream_t stream) {
    cudaGraphicsResource_t resource = nullptr;
    checkCuda(cudaGraphicsGLRegisterBuffer(&resource, glBuffer, cudaGraphicsRegisterFlagsWriteDiscard));
    return std::make_unique<RegisteredBuffer>(resource, stream);
}

std::unique_ptr<SharedStorage> registerTexture(unsigned glTexture, cudaStream_t stream) {
    cudaGraphicsResource_t resource = nullptr;
    checkCuda(
        cudaGraphicsGLRegisterImage(&resource, glTexture, GL_TEXTURE_2D, cudaGraphicsRegisterFlagsSurfaceLoadStore));
    checkCuda(cudaGraphicsResourceSetMapFlags(resource, cudaGraphicsMapFlagsWriteDiscard));
    return std::make_unique<RegisteredTexture>(resource, stream);
}

} // namespace spindrift
