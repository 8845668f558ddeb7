#include "sim/solvers/particles/seeds.hpp"

#include "sim/solvers/start.hpp"
#include "spindrift/errors.hpp"

#include <fmt/format.h>
#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <numbers>
#include <numeric>

namespace spindrift {
namespace {

constexpr int blockSide = 16;

/// Four numbers in (0, 1) that depend on nothing else.
glm::dvec4 noiseAt(glm::ivec4 key) {
    const XXH128_hash_t hash = XXH3_128bits(&key, sizeof(key));
    const glm::uvec4 words(hash.low64, hash.low64 >> 32, hash.high64, hash.high64 >> 32);
    return (glm::dvec4(words) + 0.5) * 0x1p-32;
}

double volumeOfOne(const Scene& scene) {
    return scene.particles.collide() ? 4 * std::numbers::pi / 3 * std::pow(scene.particles.radius, 3)
                                     : std::pow(scene.domain.spacing, 3);
}

/// One fill's cells, in blocks that are near its shape.
class FillCells {
public:
    struct Block {
        glm::ivec3 first;
        glm::ivec3 end;
        std::vector<Shape> obstacles; ///< what is cut out of it
    };

    FillCells(const Scene& scene, int fill)
        : scene_(scene), fill_(fill), shape_(scene.fills[fill].shape), spacing_(scene.domain.spacing),
          radius_(scene.particles.collide() ? scene.particles.radius : 0), axes_(1, scene.domain.flat ? 0 : 1, 1) {
        const Bounds bounds = boundsOf(shape_).clippedTo(scene.domain.bounds);
        const glm::dvec3 across = bounds.size() / spacing_;
        const glm::dvec3 cells = max(radius_ > 0 ? floor(across + 1e-6) : ceil(across - 1e-6), 1.0);
        origin_ = bounds.center() - 0.5 * spacing_ * (cells - 1.0);
        // A fill that is thinner than a spacing still gets its share.
        jitter_ =
            axes_ * (radius_ > 0 ? clamp(bounds.size(), 2 * radius_, spacing_) - 2 * radius_ : glm::dvec3(spacing_));
        Block whole{glm::ivec3(0), glm::ivec3(cells), {}};
        for (const Solid& solid : scene.solids) {
            whole.obstacles.push_back(solid.shape);
        }
        for (std::size_t later = fill + 1; later < scene.fills.size(); ++later) {
            whole.obstacles.push_back(scene.fills[later].shape);
        }
        for (const Body& body : scene.particles.bodies) {
            if (radius_ > 0) {
                whole.obstacles.push_back(makeSphere(body.position, radius_));
            }
        }
        divide(std::move(whole));
    }

    [[nodiscard]] const std::vector<Block>& blocks() const { return blocks_; }

    /// Calls visit(position, share of life) for each of a block's particles.
    template <class Visit>
    void forEachIn(const Block& block, const Visit& visit) const {
        const double depth = (1 - 1e-6) * radius_;
        const double clearance = std::max(depth, wallMarginOf(scene_));
        const Bounds room{scene_.domain.bounds.low + axes_ * depth, scene_.domain.bounds.high - axes_ * depth};
        const glm::ivec3 size = block.end - block.first;
        for (int index = 0; index < size.x * size.y * size.z; ++index) {
            const glm::ivec3 cell = block.first + placeIn(size, index);
            const glm::dvec4 noise = noiseAt({cell, fill_});
            const glm::dvec3 position = centerOf(cell) + jitter_ * (glm::dvec3(noise) - 0.5);
            const auto isNear = [&](const Shape& shape) { return signedDistance(shape, position) < clearance; };
            if (signedDistance(shape_, position) <= -depth && room.contains(position) &&
                std::ranges::none_of(block.obstacles, isNear)) {
                visit(position, noise.w);
            }
        }
    }

private:
    [[nodiscard]] glm::dvec3 centerOf(glm::dvec3 cell) const { return origin_ + spacing_ * cell; }

    void divide(Block block) {
        const glm::ivec3 size = block.end - block.first;
        const glm::dvec3 center = centerOf(0.5 * glm::dvec3(block.first + block.end - 1));
        const double reach = 0.5 * spacing_ * (length(glm::dvec3(size)) + 2);
        if (signedDistance(shape_, center) > reach) {
            return;
        }
        std::erase_if(block.obstacles, [&](const Shape& shape) { return signedDistance(shape, center) > reach; });
        const int axis = std::ranges::max({0, 1, 2}, {}, [&](int candidate) { return size[candidate]; });
        if (size[axis] <= blockSide) {
            blocks_.push_back(std::move(block));
            return;
        }
        Block upper = block;
        block.end[axis] = upper.first[axis] = block.first[axis] + size[axis] / 2;
        divide(std::move(block));
        divide(std::move(upper));
    }

    const Scene& scene_;
    int fill_;
    Shape shape_;
    double spacing_;
    double radius_;
    glm::dvec3 axes_;
    glm::dvec3 origin_{};
    glm::dvec3 jitter_{};
    std::vector<Block> blocks_;
};

template <class real>
void seedFill(const Scene& scene, int number, ParticleSeeds<real>& seeds) {
    const Fill& fill = scene.fills[number];
    const FillCells cells(scene, number);
    const std::size_t blocks = cells.blocks().size();
    std::vector<std::size_t> starts(blocks + 1);
    tbb::parallel_for(std::size_t{0}, blocks, [&](std::size_t block) {
        std::size_t count = 0;
        cells.forEachIn(cells.blocks()[block], [&](glm::dvec3, double) { ++count; });
        starts[block] = count;
    });
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), seeds.places.size());
    if (starts.back() == seeds.places.size()) {
        throw InputError(
            fmt::format("{}: [[fill]] holds no particle at a spacing of {:g} m: it is too small, or solids "
                        "or later fills cover it",
                        fill.where, scene.domain.spacing));
    }
    seeds.places.resize(starts.back());
    seeds.motions.resize(starts.back());
    const double volume = volumeOfOne(scene);
    tbb::enumerable_thread_specific<FillVelocity> velocities(std::cref(fill), std::cref(scene.domain));
    tbb::parallel_for(std::size_t{0}, blocks, [&](std::size_t block) {
        FillVelocity& velocity = velocities.local();
        std::size_t slot = starts[block];
        cells.forEachIn(cells.blocks()[block], [&](glm::dvec3 position, double life) {
            seeds.places[slot] = glm::dvec4(position - scene.domain.bounds.center(), volume);
            seeds.motions[slot++] = glm::dvec4(velocity(position), life);
        });
    });
}

} // namespace

double wallMarginOf(const Scene& scene) {
    return 1e-6 * length(scene.domain.bounds.size());
}

template <class real>
ParticleSeeds<real> seedParticles(const Scene& scene) {
    ParticleSeeds<real> seeds;
    for (const Body& body : scene.particles.bodies) {
        seeds.places.emplace_back(body.position - scene.domain.bounds.center(),
                                  body.mass ? *body.mass / scene.fluid.density : volumeOfOne(scene));
        seeds.motions.emplace_back(body.velocity, 1);
    }
    for (int fill = 0; fill < std::ssize(scene.fills); ++fill) {
        seedFill(scene, fill, seeds);
    }
    return seeds;
}

template ParticleSeeds<float> seedParticles(const Scene&);
template ParticleSeeds<double> seedParticles(const Scene&);

} // namespace spindrift
