// The pair pass with a particle in each SIMD lane. Consecutive particles of a column share their candidates, and each
// candidate is loaded once and broadcast. The compiler vectorises the loops over lanes, which it must not first unroll.
#include "kernels/cpu/plain_schedule.hpp"
#include "kernels/sph/schedules.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace spindrift {
namespace {

constexpr int lanes = 16;
constexpr int grain = 16 * lanes; // Groups never span a multiple of this, so threads do not change them.

template <class real>
class Group {
public:
    using Kernel = kernels::sph::PairRates<real>;
    using Particle = Kernel::Particle;
    using vec3 = Kernel::vec3;
    using vec4 = Kernel::vec4;

    /// Takes as many slots as share a search, from `first` up to at most `end`.
    Group(Kernel& kernel, int first, int end) : first_(first) {
        const int column = load(kernel.sortedKeys, first) / kernel.gridSize.x;
        const vec3 leader(load(kernel.places, first));
        low_ = high_ = leader;
        while (size_ < lanes && first + size_ < end &&
               kernel.sharesCandidates(column, leader, load(kernel.sortedKeys, first + size_),
                                       vec3(load(kernel.places, first + size_)))) {
            ++size_;
        }
        for (int lane = 0; lane < lanes; ++lane) {
            admit(kernel, lane, first + std::min(lane, size_ - 1));
        }
    }

    [[nodiscard]] int size() const { return size_; }

    void storeRates(Kernel& kernel) {
        const glm::ivec4 block = kernel.columnsNear(low_, high_, kernel.support);
        for (int column = 0; column < block.w; ++column) {
            const glm::ivec2 slots = kernel.runInBlock(low_, high_, kernel.support, block, column);
            if (planeCount_ > 0) {
                addRun<true>(kernel, slots);
            } else {
                addRun<false>(kernel, slots);
            }
        }
        for (int lane = 0; lane < size_; ++lane) {
            store(kernel.rates, first_ + lane, sums_.get(lane) * kernel.rateScale);
        }
    }

private:
    using Lanes = std::array<real, lanes>;

    struct Vectors {
        alignas(64) Lanes x{}, y{}, z{}, w{};

        [[nodiscard]] vec4 get(int lane) const { return {x[lane], y[lane], z[lane], w[lane]}; }

        void set(int lane, vec4 value) {
            x[lane] = value.x;
            y[lane] = value.y;
            z[lane] = value.z;
            w[lane] = value.w;
        }
    };

    void admit(Kernel& kernel, int lane, int slot) {
        const Particle particle = kernel.particleAt(slot);
        positions_.set(lane, vec4(particle.position, particle.head));
        motions_.set(lane, vec4(particle.velocity, particle.pressure));
        low_ = min(low_, particle.position);
        high_ = max(high_, particle.position);
        typename Kernel::Room& room = rooms_[lane];
        kernel.findRoom(particle.position, kernel.faceCount, room);
        sights_[lane] = room.sight;
        if (room.screening < 2) {
            return;
        }
        for (; planeCount_ < room.count; ++planeCount_) {
            planes_[planeCount_].w.fill(1); // With a zero normal, everything is in front.
        }
        for (int plane = 0; plane < room.count; ++plane) {
            planes_[plane].set(lane, kernel.screenOf(room, plane));
        }
    }

    [[nodiscard]] Particle member(int lane) const {
        const vec4 position = positions_.get(lane);
        const vec4 motion = motions_.get(lane);
        return {vec3(position), 0, vec3(motion), motion.w, position.w};
    }

    /// Adds, one at a time, the few pairs that a wall may part. Gives the other's volume for the lanes that remain.
    [[nodiscard]] Lanes addPairsPastWalls(Kernel& kernel, const Particle& other) {
        std::array<int, lanes> inFront{};
#pragma GCC unroll 1
        for (int lane = 0; lane < lanes; ++lane) {
            inFront[lane] = Kernel::isInSight(sights_[lane], other.position - vec3(positions_.get(lane)));
        }
        for (int plane = 0; plane < planeCount_; ++plane) {
#pragma GCC unroll 1
            for (int lane = 0; lane < lanes; ++lane) {
                inFront[lane] &=
                    int{Kernel::isInFront(planes_[plane].get(lane), other.position - vec3(positions_.get(lane)))};
            }
        }
        unsigned doubtful = 0;
#pragma GCC unroll 1
        for (int lane = 0; lane < lanes; ++lane) {
            const int near = Kernel::isInSight(kernel.support, other.position - vec3(positions_.get(lane)));
            doubtful |= static_cast<unsigned>(near & ~inFront[lane]) << lane;
        }
        Lanes volumes;
        volumes.fill(other.volume);
        for (; doubtful != 0; doubtful &= doubtful - 1) {
            const int lane = std::countr_zero(doubtful);
            sums_.set(lane, kernel.addPair(sums_.get(lane), member(lane),
                                           kernel.seenFrom(rooms_[lane], member(lane).position, other)));
            volumes[lane] = 0;
        }
        return volumes;
    }

    template <bool occluded>
    void addRun(Kernel& kernel, glm::ivec2 slots) {
        for (int slot = slots.x; slot < slots.y; ++slot) {
            const Particle other = kernel.particleAt(slot);
            const Lanes volumes = occluded ? addPairsPastWalls(kernel, other) : Lanes{};
#pragma GCC unroll 1
            for (int lane = 0; lane < lanes; ++lane) {
                const Particle seen{other.position, occluded ? volumes[lane] : other.volume, other.velocity,
                                    other.pressure, other.head};
                sums_.set(lane, kernel.addPair(sums_.get(lane), member(lane), seen));
            }
        }
    }

    Vectors positions_; ///< with the head
    Vectors motions_;
    Vectors sums_;
    std::array<Vectors, Kernel::maxPlanes> planes_;
    std::array<typename Kernel::Room, lanes> rooms_;
    Lanes sights_{};
    vec3 low_;
    vec3 high_;
    int first_;
    int size_ = 1;
    int planeCount_ = 0;
};

template <class real>
void runGroups(kernels::sph::PairRates<real> kernel, Range piece) {
    dropChecks(kernel);
    kernel.feelGravity();
    for (int done = 0; done < piece.count;) {
        const int slot = piece.first + done;
        if (load(kernel.sortedKeys, slot) == kernel.vacantKey()) {
            store(kernel.rates, slot, glm::vec<4, real>(0));
            ++done;
            continue;
        }
        Group<real> group(kernel, slot, piece.first + std::min(piece.count, (done / grain + 1) * grain));
        group.storeRates(kernel);
        done += group.size();
    }
}

FOR_EACH_VECTOR_WIDTH void runSingle(const kernels::sph::PairRates<float>& kernel, Range piece) {
    runGroups(kernel, piece);
}

FOR_EACH_VECTOR_WIDTH void runDouble(const kernels::sph::PairRates<double>& kernel, Range piece) {
    runGroups(kernel, piece);
}

} // namespace

void TunedForCpu<kernels::sph::PairRates<float>>::run(const kernels::sph::PairRates<float>& kernel, Range range,
                                                      const CpuContext& context) {
    context.parallelFor(range, grain, [&](Range piece) { runSingle(kernel, piece); });
}

void TunedForCpu<kernels::sph::PairRates<double>>::run(const kernels::sph::PairRates<double>& kernel, Range range,
                                                       const CpuContext& context) {
    context.parallelFor(range, grain, [&](Range piece) { runDouble(kernel, piece); });
}

} // namespace spindrift
