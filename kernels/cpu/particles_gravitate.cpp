// All-pairs gravity with a body in each vector lane, so that another body is loaded once for all of them.
#include "kernels/cpu/plain_schedule.hpp"
#include "kernels/particles/kernels.hpp"

#include <algorithm>

namespace spindrift {
namespace {

using Kernel = kernels::particles::Gravitate<float>;

constexpr int lanes = 32;

struct Vectors {
    std::array<float, lanes> x{}, y{}, z{};

    [[nodiscard]] glm::vec3 get(int lane) const { return {x[lane], y[lane], z[lane]}; }

    void set(int lane, glm::vec3 value) {
        x[lane] = value.x;
        y[lane] = value.y;
        z[lane] = value.z;
    }
};

/// The bodies are at most `lanes`, and of one tile.
FOR_EACH_VECTOR_WIDTH void pullBodies(Kernel kernel, Range bodies) {
    dropChecks(kernel);
    Vectors positions;
    for (int lane = 0; lane < bodies.count; ++lane) {
        positions.set(lane, glm::vec3(kernel.masses.data[bodies.first + lane]));
    }
    for (int turn = 2 * kernel.firstDistance; turn < 2 * kernel.endDistance; ++turn) {
        const glm::ivec2 others = kernel.partnersOf(bodies.first, turn);
        Vectors sums;
        for (int other = others.x; other < others.y; ++other) {
            const glm::vec4 mass = load(kernel.masses, other);
#pragma GCC unroll 1
            for (int lane = 0; lane < lanes; ++lane) {
                sums.set(lane, sums.get(lane) + kernel.pullOf(mass, positions.get(lane)));
            }
        }
        for (int lane = 0; lane < bodies.count; ++lane) {
            kernel.pulls.data[bodies.first + lane] += glm::vec4(sums.get(lane), 0);
        }
    }
}

} // namespace

void TunedForCpu<Kernel>::run(const Kernel& kernel, Range range, const CpuContext& context) {
    context.parallelFor(range, 2 * lanes, [&](Range piece) {
        for (int first = piece.first; first < piece.first + piece.count;) {
            const int end = std::min((first / lanes + 1) * lanes, piece.first + piece.count);
            pullBodies(kernel, {first, end - first});
            first = end;
        }
    });
}

} // namespace spindrift
