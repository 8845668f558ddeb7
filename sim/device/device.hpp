#pragma once

#include "kernels/cpu/plain_schedule.hpp"
#include "sim/device/buffer.hpp"
#include "sim/device/gl/context.hpp"

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace spindrift {

enum class Precision { Single, Double };
enum class Reduction { Sum, Max };

struct DeviceInfo {
    std::string backend;
    std::string name;
    Precision precision = Precision::Single;
    /// Rough speed, where any CPU is 1. It sizes presets, so it must not depend on the thread count.
    double relativeSpeed = 1;
    /// The CUDA ordinal, by which EGL finds the same card.
    std::optional<int> cudaOrdinal;
};

/// A GL buffer or texture that a device's kernels can overwrite. Any failure throws.
class SharedStorage {
public:
    virtual ~SharedStorage() = default;
    /// The handle serves as a View's data, or an ImageTarget's texture, until `launch` returns.
    virtual void write(const std::function<void(void* handle)>& launch) = 0;
};

/// Moves parts of buffers between a device and the host, beside the device's other work.
class Ferry {
public:
    virtual ~Ferry() = default;
    /// The host's side of every move, which is pinned where that is faster. It lasts until the next call.
    virtual std::span<std::byte> deck(std::size_t bytes) = 0;
    /// Later moves wait for the device's work so far.
    virtual void follow() {}
    virtual void read(const RawBuffer& source, Range part, std::byte* target) = 0;
    virtual void write(RawBuffer& target, Range part, const std::byte* source) = 0;
    /// For the moves so far.
    virtual void wait() {}
};

/// Memory and parallel work on one back end. Work runs in the order of the calls, perhaps after they return.
class Device {
public:
    /// Repeats recorded work a given number of times.
    using Replay = std::function<void(int times)>;

    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    virtual ~Device() = default;

    [[nodiscard]] const DeviceInfo& info() const { return info_; }
    [[nodiscard]] virtual std::size_t freeBytes() const = 0;
    /// The size of the largest buffer.
    [[nodiscard]] virtual int mostElements() const { return 2000000000; }
    [[nodiscard]] std::size_t peakBytes() const { return peakBytes_; }
    [[nodiscard]] std::size_t allocationCount() const { return allocationCount_; }

    /// A buffer of zeros.
    RawBuffer allocate(ElementType type, int size);

    template <class T>
    Buffer<T> allocate(int size) {
        return Buffer<T>(allocate(elementTypeOf<T>(), size));
    }

    template <class T>
    Buffer<T> upload(const std::vector<T>& values) {
        Buffer<T> buffer = allocate<T>(static_cast<int>(values.size()));
        write(buffer, values.data());
        return buffer;
    }

    template <class T>
    std::vector<T> download(const Buffer<T>& buffer) {
        std::vector<T> values(static_cast<std::size_t>(buffer.size()));
        read(buffer, values.data());
        return values;
    }

    /// These move a whole buffer. The host's side is free for reuse when they return.
    virtual void write(RawBuffer& target, const void* source) = 0;
    virtual void read(const RawBuffer& source, void* target) = 0;
    virtual void copy(const RawBuffer& source, RawBuffer& target) = 0;

    /// Host memory that this device moves fastest. Where that is pinned, it is slow to get.
    [[nodiscard]] virtual std::shared_ptr<std::byte> allocateOnHost(std::size_t bytes) const;

    /// The GL back ends have none, and throw.
    virtual std::unique_ptr<Ferry> openFerry();

    /// Runs a kernel on a range of elements, which may be the owned part of larger buffers.
    template <class Kernel>
    void launch(const Kernel& kernel, Range range) {
        Launch call{Kernel::kernelName, &kernel, range, &runOnCpu<Kernel>};
        if constexpr (std::is_same_v<typename Kernel::Real, float>) {
            call.arguments = &argumentsOf<Kernel>;
#ifdef SPINDRIFT_CUDA
            call.onCuda = &runOnCuda<Kernel>;
#endif
        }
        if constexpr (requires { Kernel::kernelSource; }) {
            call.source = Kernel::kernelSource;
        }
        if constexpr (requires { TunedForGl<Kernel>::passes; }) {
            call.glPasses = TunedForGl<Kernel>::passes;
        }
        if constexpr (requires { kernel.workPerElement(); }) {
            call.work = kernel.workPerElement();
        }
        if (range.count > 0) {
            timed(call.name, [&] { run(call); });
        }
    }

    template <class Kernel>
    void launch(const Kernel& kernel, int count) {
        launch(kernel, Range{0, count});
    }

    /// The most Launch::work that a card is given at once: some tens of milliseconds, where a desktop's watchdog
    /// allows two seconds.
    [[nodiscard]] double mostWorkAtOnce() const { return (1 << 28) * info_.relativeSpeed; }
    /// Cuts a range into pieces of that much work, and of at most `mostElements`.
    [[nodiscard]] std::vector<Range> split(Range range, double workPerElement, int mostElements = 1 << 30) const;

    /// Stable sort of keys in [0, 2^bits). `order` gets the place in `keys` of each sorted key.
    void sort(const Buffer<int>& keys, int bits, Buffer<int>& sortedKeys, Buffer<int>& order);
    /// Exclusive prefix sums.
    void scan(const Buffer<int>& values, Buffer<int>& sums);
    /// Writes one element, in an order that is the same on every run. The maximum of nothing is the lowest value.
    template <class T>
    void reduce(Reduction reduction, const Buffer<T>& values, Buffer<T>& result) {
        static_assert(std::is_arithmetic_v<T>);
        reserveScratch(values.size());
        timed("reduce", [&] { runReduce(reduction, values, result); });
    }

    /// Sets aside what sort, scan and reduce need for `size` elements, so that they allocate nothing.
    void reserveScratch(int size);
    [[nodiscard]] virtual std::size_t scratchBytes(int size) const = 0;

    /// Records launches, copies and primitives without running them. They must not allocate or touch the host.
    Replay record(std::function<void()> work);
    virtual void finish() = 0;
    /// Lets the calling thread use the device, while no other does. One with a glContext() keeps to its own thread.
    virtual void adoptThread() {}

    /// Runs `work` with a wait after each launch, and gives the seconds spent under each name.
    std::map<std::string, double> profile(const std::function<void()>& work);

    /// The context that a GL back end computes in, and so the one to draw its results in; null for the others.
    [[nodiscard]] virtual std::shared_ptr<GlContext> glContext() const { return nullptr; }

    /// Null where this back end cannot write GL's storage. Its GL context must be current. A texture is RGBA8.
    virtual std::unique_ptr<SharedStorage> shareBuffer(unsigned glBuffer, ElementType type, int size);
    virtual std::unique_ptr<SharedStorage> shareTexture(unsigned glTexture);

protected:
    explicit Device(DeviceInfo info) : info_(std::move(info)) {}

    virtual RawBuffer::Memory allocateZeros(ElementType type, int size) = 0;
    virtual void run(const Launch& launch) = 0;
    virtual void runSort(const Buffer<int>& keys, int bits, Buffer<int>& sortedKeys, Buffer<int>& order) = 0;
    virtual void runScan(const Buffer<int>& values, Buffer<int>& sums) = 0;
    virtual void runReduce(Reduction reduction, const RawBuffer& values, RawBuffer& result) = 0;
    virtual void growScratch(int size) = 0;
    /// A faster way to repeat `work` than calling it, or null.
    virtual Replay compile(const std::function<void()>& work);

private:
    void timed(const char* name, const std::function<void()>& work);

    DeviceInfo info_;
    std::size_t liveBytes_ = 0;
    std::size_t peakBytes_ = 0;
    std::size_t allocationCount_ = 0;
    int scratchSize_ = -1;
    std::optional<std::map<std::string, double>> profile_;
};

/// Calls visit(T{}) for the type that a scalar names.
template <class Visit>
void visitScalar(Scalar scalar, const Visit& visit) {
    switch (scalar) {
    case Scalar::Int:
        return visit(0);
    case Scalar::Float:
        return visit(0.0F);
    case Scalar::Double:
        return visit(0.0);
    }
}

} // namespace spindrift
