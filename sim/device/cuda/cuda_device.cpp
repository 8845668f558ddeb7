#include "sim/device/cuda/cuda_device.hpp"

#include "sim/device/cuda/cuda_ferry.hpp"
#include "sim/device/cuda/cuda_interop.hpp"
#include "sim/device/cuda/primitives.hpp"
#include "sim/device/cuda/status.hpp"
#include "spindrift/errors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace spindrift {
namespace {

constexpr int lowestCapability = 75;

int attributeOf(int ordinal, cudaDeviceAttr attribute) {
    int value = 0;
    checkCuda<Unavailable>(cudaDeviceGetAttribute(&value, attribute, ordinal));
    return value;
}

int capabilityOf(int ordinal) {
    return 10 * attributeOf(ordinal, cudaDevAttrComputeCapabilityMajor) +
           attributeOf(ordinal, cudaDevAttrComputeCapabilityMinor);
}

/// Single-precision lanes times gigahertz; zero for a card that is too old.
double throughputOf(int ordinal) {
    const int capability = capabilityOf(ordinal);
    const double lanes = capability <= 80 ? 64 : 128;
    return capability < lowestCapability ? 0
                                         : lanes * attributeOf(ordinal, cudaDevAttrMultiProcessorCount) *
                                               attributeOf(ordinal, cudaDevAttrClockRate) * 1e-6;
}

cudaDeviceProp propertiesOf(int ordinal) {
    cudaDeviceProp properties{};
    checkCuda<Unavailable>(cudaGetDeviceProperties(&properties, ordinal));
    return properties;
}

int countCards() {
    int count = 0;
    checkCuda<Unavailable>(cudaGetDeviceCount(&count));
    return count;
}

class CudaDevice final : public Device {
public:
    CudaDevice(int ordinal, bool tuned)
        : Device({"cuda", propertiesOf(ordinal).name, Precision::Single, throughputOf(ordinal) / laptopThroughput,
                  ordinal}) {
        checkCuda<Unavailable>(cudaSetDevice(ordinal));
        cudaStream_t stream = nullptr;
        checkCuda<Unavailable>(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
        stream_.reset(stream, cudaStreamDestroy);
        context_ = {stream, tuned, attributeOf(ordinal, cudaDevAttrMultiProcessorCount),
                    attributeOf(ordinal, cudaDevAttrMaxSharedMemoryPerBlockOptin)};
        try {
            reserveScratch(1); // The first launch shows whether this build has code that the card and driver take.
        } catch (const std::runtime_error& failure) {
            throw Unavailable(failure.what());
        }
    }

    [[nodiscard]] std::size_t freeBytes() const override {
        std::size_t free = 0;
        std::size_t total = 0;
        checkCuda(cudaMemGetInfo(&free, &total));
        return free;
    }

    [[nodiscard]] std::size_t scratchBytes(int size) const override {
        return cubWorkspaceBytes(size) + sizeof(int) * static_cast<std::size_t>(size);
    }

    void write(RawBuffer& target, const void* source) override {
        checkCuda(cudaMemcpyAsync(target.handle(), source, target.bytes(), cudaMemcpyHostToDevice, stream_.get()));
        finish();
    }

    void read(const RawBuffer& source, void* target) override {
        checkCuda(cudaMemcpyAsync(target, source.handle(), source.bytes(), cudaMemcpyDeviceToHost, stream_.get()));
        finish();
    }

    void copy(const RawBuffer& source, RawBuffer& target) override {
        checkCuda(
            cudaMemcpyAsync(target.handle(), source.handle(), source.bytes(), cudaMemcpyDeviceToDevice, stream_.get()));
    }

    [[nodiscard]] std::shared_ptr<std::byte> allocateOnHost(std::size_t bytes) const override {
        void* pinned = nullptr;
        checkCuda(cudaMallocHost(&pinned, bytes));
        return {static_cast<std::byte*>(pinned), cudaFreeHost};
    }

    std::unique_ptr<Ferry> openFerry() override { return openCudaFerry(*this, stream_.get()); }

    void adoptThread() override { checkCuda(cudaSetDevice(info().cudaOrdinal.value_or(0))); }

    void finish() override { checkCuda(cudaStreamSynchronize(stream_.get())); }

    std::unique_ptr<SharedStorage> shareBuffer(unsigned glBuffer, ElementType /*type*/, int /*size*/) override {
        return registerBuffer(glBuffer, stream_.get());
    }

    std::unique_ptr<SharedStorage> shareTexture(unsigned glTexture) override {
        return registerTexture(glTexture, stream_.get());
    }

private:
    /// What a laptop's processor achieves, in the units of throughputOf.
    static constexpr double laptopThroughput = 400;

    struct Scratch {
        Buffer<int> countingUp;
        Buffer<glm::ivec4> workspace;
    };

    static int* integers(const Buffer<int>& buffer) { return static_cast<int*>(buffer.handle()); }

    RawBuffer::Memory allocateZeros(ElementType type, int size) override {
        const std::size_t bytes = type.bytes() * static_cast<std::size_t>(size);
        void* address = nullptr;
        checkCuda(cudaMalloc(&address, bytes));
        RawBuffer::Memory memory(address, cudaFree);
        checkCuda(cudaMemsetAsync(address, 0, bytes, stream_.get()));
        return memory;
    }

    void run(const Launch& launch) override {
        if (launch.onCuda == nullptr) {
            throw std::logic_error(fmt::format("kernel {} was not compiled for CUDA", launch.name));
        }
        for (const Range piece : split(launch.range, launch.work)) {
            launch.onCuda(launch.kernel, piece, context_);
            checkCuda(cudaGetLastError());
        }
    }

    void growScratch(int size) override {
        scratch_ = std::make_shared<Scratch>(
            Scratch{allocate<int>(size),
                    allocate<glm::ivec4>(static_cast<int>(cubWorkspaceBytes(size) / sizeof(glm::ivec4) + 1))});
        cudaCountUp(integers(scratch_->countingUp), size, stream_.get());
    }

    [[nodiscard]] CubWorkspace workspace() const {
        return {scratch_->workspace.handle(), scratch_->workspace.bytes(), stream_.get()};
    }

    void runSort(const Buffer<int>& keys, int bits, Buffer<int>& sortedKeys, Buffer<int>& order) override {
        cubSort(workspace(), integers(keys), integers(scratch_->countingUp), keys.size(), bits, integers(sortedKeys),
                integers(order));
    }

    void runScan(const Buffer<int>& values, Buffer<int>& sums) override {
        cubScan(workspace(), integers(values), values.size(), integers(sums));
    }

    void runReduce(Reduction reduction, const RawBuffer& values, RawBuffer& result) override {
        cubReduce(workspace(), reduction, values.type().scalar, values.handle(), values.size(), result.handle());
    }

    Replay compile(const std::function<void()>& work) override {
        cudaGraph_t graph = nullptr;
        checkCuda(cudaStreamBeginCapture(stream_.get(), cudaStreamCaptureModeThreadLocal));
        try {
            work();
        } catch (...) {
            cudaStreamEndCapture(stream_.get(), &graph);
            cudaGraphDestroy(graph);
            throw;
        }
        checkCuda(cudaStreamEndCapture(stream_.get(), &graph));
        const Owned<cudaGraph_t> recorded(graph, cudaGraphDestroy);
        cudaGraphExec_t executable = nullptr;
        checkCuda(cudaGraphInstantiateWithFlags(&executable, graph, 0));
        // The graph holds addresses in the scratch, so it keeps that alive when a larger one takes its place.
        return [replay = Owned<cudaGraphExec_t>(executable, cudaGraphExecDestroy), stream = stream_,
                scratch = scratch_](int times) {
            for (int time = 0; time < times; ++time) {
                checkCuda(cudaGraphLaunch(replay.get(), stream.get()));
            }
        };
    }

    CudaContext context_;
    Owned<cudaStream_t> stream_;
    std::shared_ptr<Scratch> scratch_;
};

} // namespace

std::vector<std::string> describeCudaDevices() {
    std::vector<std::string> lines;
    for (int ordinal = 0, count = countCards(); ordinal < count; ++ordinal) {
        const cudaDeviceProp card = propertiesOf(ordinal);
        lines.push_back(fmt::format("{}, compute capability {}.{}{}, {} multiprocessors, {:.1f} GB", card.name,
                                    card.major, card.minor,
                                    capabilityOf(ordinal) < lowestCapability ? " (too old)" : "",
                                    card.multiProcessorCount, static_cast<double>(card.totalGlobalMem) / 1e9));
    }
    return lines;
}

std::unique_ptr<Device> openCudaDevice(const DeviceOptions& options) {
    const int count = countCards();
    std::vector<int> fastestFirst(std::from_range, std::views::iota(0, count));
    std::ranges::stable_sort(fastestFirst, std::greater(), throughputOf);
    const auto usable = std::ranges::count_if(fastestFirst, [](int card) { return throughputOf(card) > 0; });
    const int ordinal = options.device.value_or(fastestFirst.at(options.seat % std::max<std::ptrdiff_t>(usable, 1)));
    if (ordinal >= count) {
        throw InputError(fmt::format("there is no CUDA device {}; `spindrift devices` lists them", ordinal));
    }
    if (capabilityOf(ordinal) < lowestCapability) {
        throw Unavailable(fmt::format("{} is older than compute capability 7.5", propertiesOf(ordinal).name));
    }
    return std::make_unique<CudaDevice>(ordinal, options.tuned);
}

} // namespace spindrift
