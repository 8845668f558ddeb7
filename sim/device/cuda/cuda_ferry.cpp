#include "sim/device/cuda/cuda_ferry.hpp"

#include "sim/device/cuda/status.hpp"

namespace spindrift {
namespace {

class CudaFerry final : public Ferry {
public:
    CudaFerry(const Device& device, cudaStream_t work) : device_(device), work_(work) {
        cudaStream_t stream = nullptr;
        checkCuda(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
        stream_.reset(stream, cudaStreamDestroy);
        cudaEvent_t event = nullptr;
        checkCuda(cudaEventCreateWithFlags(&event, cudaEventDisableTiming));
        event_.reset(event, cudaEventDestroy);
    }

    std::span<std::byte> deck(std::size_t bytes) override {
        if (bytes > capacity_) {
            // Pinning is slow and waits for the whole card, so it leaves room to grow.
            deck_ = device_.allocateOnHost(bytes + bytes / 2);
            capacity_ = bytes + bytes / 2;
        }
        return {deck_.get(), bytes};
    }

    void follow() override {
        checkCuda(cudaEventRecord(event_.get(), work_));
        checkCuda(cudaStreamWaitEvent(stream_.get(), event_.get()));
    }

    void read(const RawBuffer& source, Range part, std::byte* target) override {
        checkCuda(cudaMemcpyAsync(target, startOf(source, part), source.bytesIn(part.count), cudaMemcpyDeviceToHost,
                                  stream_.get()));
    }

    void write(RawBuffer& target, Range part, const std::byte* source) override {
        checkCuda(cudaMemcpyAsync(startOf(target, part), source, target.bytesIn(part.count), cudaMemcpyHostToDevice,
                                  stream_.get()));
    }

    void wait() override { checkCuda(cudaStreamSynchronize(stream_.get())); }

private:
    static std::byte* startOf(const RawBuffer& buffer, Range part) {
        return static_cast<std::byte*>(buffer.handle()) + buffer.bytesIn(part.first);
    }

    const Device& device_;
    cudaStream_t work_;
    Owned<cudaStream_t> stream_;
    Owned<cudaEvent_t> event_;
    std::shared_ptr<std::byte> deck_;
    std::size_t capacity_ = 0;
};

} // namespace

std::unique_ptr<Ferry> openCudaFerry(const Device& device, cudaStream_t work) {
    return std::make_unique<CudaFerry>(device, work);
}

} // namespace spindrift
