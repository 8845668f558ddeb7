#include "sim/solvers/sph/storage.hpp"

#include "sim/solvers/capacity.hpp"
#include "sim/solvers/slots.hpp"

namespace spindrift {
namespace {

constexpr std::int64_t stepsPerRound = 256;
constexpr double growthFactor = 1.25;

template <class real>
std::size_t deviceBytesFor(int slots, int indexSize, const Device& device) {
    std::size_t bytes = device.scratchBytes(slots);
    SphBuffers<real>().forEach(slots, indexSize, [&]<class T>(const char*, Buffer<T>&, int size, bool) {
        bytes += sizeof(T) * static_cast<std::size_t>(size);
    });
    return bytes;
}

} // namespace

template <class real>
double SphStorage<real>::bytesPerSlot(const Device& device) {
    constexpr int sample = 1 << 20;
    return static_cast<double>(deviceBytesFor<real>(sample, sample / 2, device)) / sample;
}

// Growing copies the state through the host.
template <class real>
SphStorage<real>::SphStorage(SphContext<real>& context, const Nozzles& nozzles)
    : context_(context), birthsPerRound_(nozzles.mostBirthsIn(stepsPerRound)),
      mostSlots_(mostParticles(context.scene, context.device, context.slots, bytesPerSlot(context.device))) {
    setSlots(slotsFor(context.slots, std::max(context.slots, 1)));
}

template <class real>
int SphStorage<real>::slotsFor(int particles, int atLeast) const {
    return std::max(static_cast<int>(std::min(particles + birthsPerRound_, mostSlots_)), atLeast);
}

template <class real>
void SphStorage<real>::setSlots(int slots) {
    context_.slots = slots;
    context_.grid = context_.gridFor(slots);
}

template <class real>
std::size_t SphStorage<real>::deviceBytes() const {
    return deviceBytesFor<real>(context_.slots, context_.grid.indexSize(), context_.device);
}

template <class real>
void SphStorage<real>::allocate() {
    context_.buffers = {};
    context_.buffers.forEach(context_.slots, context_.grid.indexSize(),
                             [&]<class T>(const char*, Buffer<T>& buffer, int size, bool) {
                                 buffer = context_.device.template allocate<T>(size);
                             });
    context_.device.reserveScratch(context_.slots);
}

template <class real>
std::int64_t SphStorage<real>::stepsWithoutGrowth(std::int64_t step) const {
    return birthsPerRound_ > 0 ? stepsPerRound - step % stepsPerRound : Solver::mostStepsAtOnce;
}

template <class real>
bool SphStorage<real>::growBefore(std::int64_t step) {
    if (birthsPerRound_ == 0 || step % stepsPerRound != 0) {
        return false;
    }
    Device& device = context_.device;
    SphBuffers<real>& buffers = context_.buffers;
    const int vacantKey = context_.grid.vacantKey();
    const std::vector<int> sortedKeys = device.download(buffers.sortedKeys);
    const auto used = static_cast<int>(std::ranges::lower_bound(sortedKeys, vacantKey) - sortedKeys.begin());
    if (slotsFor(used, context_.slots) == context_.slots) {
        return false;
    }
    Snapshot saved;
    buffers.forEach(0, 0, [&](const char* name, RawBuffer& buffer, int, bool isState) {
        if (isState) {
            saved[name].resize(buffer.bytes());
            device.read(buffer, saved[name].data());
        }
    });
    const int before = context_.slots;
    setSlots(slotsFor(used, static_cast<int>(std::min(growthFactor * before, mostSlots_))));
    allocate();
    buffers.forEach(0, 0, [&](const char* name, RawBuffer& buffer, int, bool isState) {
        if (isState) {
            saved[name].resize(buffer.bytes());
            device.write(buffer, saved[name].data());
        }
    });
    for (Buffer<int>* buffer : {&buffers.keys, &buffers.sortedKeys}) {
        std::vector<int> keys = device.download(*buffer);
        std::fill(keys.begin() + before, keys.end(), vacantKey);
        device.write(*buffer, keys.data());
    }
    context_.grid.template index<real>(device, buffers.sortedKeys, buffers.keyIndex);
    return true;
}

template <class real>
bool SphStorage<real>::resizeFor(const Snapshot& snapshot) {
    const std::optional<int> slots = slotsOf<real>(snapshot, "valves");
    if (birthsPerRound_ == 0 || !slots || *slots == context_.slots) {
        return false;
    }
    setSlots(*slots);
    allocate();
    return true;
}

template class SphStorage<float>;
template class SphStorage<double>;

} // namespace spindrift
