#include "sim/solvers/sph/storage.hpp"

#include "sim/solvers/capacity.hpp"
#include "sim/solvers/slots.hpp"

namespace spindrift {
namespace {

constexpr std::int64_t stepsPerRound = 256;
constexpr double growthFactor = 1.25;
constexpr double slabGrowthFactor = 1.1; ///< Slabs stay about as full, and vacant slots are sorted too.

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
SphStorage<real>::SphStorage(SphContext<real>& context, const Nozzles& nozzles, int seedCount)
    : context_(context), birthsPerRound_(nozzles.mostBirthsIn(stepsPerRound)),
      mostParticles_(spindrift::mostParticles(context.scene, context.device, seedCount, bytesPerSlot(context.device),
                                              context.ranks())) {
    setSlots(slotsFor(context.slots, std::max(context.slots, 1)));
}

template <class real>
int SphStorage<real>::slotsFor(int particles, int atLeast) const {
    const double wanted = context_.ranks().isAlone() ? std::min<double>(particles + birthsPerRound_, mostParticles_)
                                                     : slabGrowthFactor * particles;
    return std::max(static_cast<int>(wanted), atLeast);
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
    load(save(), slotsFor(used, static_cast<int>(std::min<double>(growthFactor * context_.slots, mostParticles_))));
    return true;
}

template <class real>
void SphStorage<real>::makeRoomFor(int particles) {
    if (particles > context_.slots) {
        load(save(), slotsFor(particles, particles));
    }
}

template <class real>
void SphStorage<real>::refill(Snapshot particles) {
    const auto count = static_cast<int>(particles.at("ids").size() / sizeof(int));
    load(std::move(particles), slotsFor(count, std::max(count, context_.ranks().isAlone() ? context_.slots : 1)));
}

template <class real>
Snapshot SphStorage<real>::save() {
    Snapshot saved;
    context_.buffers.forEach(0, 0, [&](const char* name, RawBuffer& buffer, int, bool isState) {
        if (isState) {
            saved[name].resize(buffer.bytes());
            context_.device.read(buffer, saved[name].data());
        }
    });
    return saved;
}

template <class real>
void SphStorage<real>::load(Snapshot saved, int slots) {
    Device& device = context_.device;
    SphBuffers<real>& buffers = context_.buffers;
    const auto given = static_cast<int>(saved.at("ids").size() / sizeof(int));
    setSlots(slots);
    allocate();
    buffers.forEach(0, 0, [&](const char* name, RawBuffer& buffer, int, bool isState) {
        if (isState) {
            std::vector<std::byte> bytes = std::move(saved[name]);
            bytes.resize(buffer.bytes());
            device.write(buffer, bytes.data());
        }
    });
    for (Buffer<int>* buffer : {&buffers.keys, &buffers.sortedKeys}) {
        std::vector<int> keys = device.download(*buffer);
        std::fill(keys.begin() + given, keys.end(), context_.grid.vacantKey());
        device.write(*buffer, keys.data());
    }
    context_.grid.template index<real>(device, buffers.sortedKeys, buffers.keyIndex);
}

template <class real>
bool SphStorage<real>::resizeFor(const Snapshot& snapshot) {
    const std::optional<int> slots = slotsOf<real>(snapshot, "valves");
    if ((birthsPerRound_ == 0 && context_.ranks().isAlone()) || !slots || *slots == context_.slots) {
        return false;
    }
    setSlots(*slots);
    allocate();
    return true;
}

template class SphStorage<float>;
template class SphStorage<double>;

} // namespace spindrift
