#include "sim/solvers/grid/setup.hpp"

#include "sim/solvers/body_table.hpp"
#include "spindrift/errors.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

namespace spindrift {
namespace {

constexpr double mostSpeed = 1e5;

std::vector<Formula> formulasOf(const VectorFormulas& texts, bool flat) {
    std::vector<Formula> formulas;
    formulas.reserve(3);
    for (int axis = 0; axis < 3; ++axis) {
        formulas.emplace_back(flat && axis == 1 ? "0" : texts.at(axis));
    }
    return formulas;
}

[[noreturn]] void reject(double time, const std::string& message) {
    if (time == 0) {
        throw InputError(message);
    }
    throw BlowUp(fmt::format("{} (t = {:.6g} s)", message, time));
}

/// Calls makeValue() once for each layer of nodes, and what it returns for each node there.
template <class real, class MakeValue>
std::vector<glm::vec<4, real>> tabulate(const NodeBox& box, const MakeValue& makeValue) {
    std::vector<glm::vec<4, real>> values(static_cast<std::size_t>(box.nodeCount()));
    tbb::parallel_for(0, box.nodes.z, [&](int z) {
        auto valueAt = makeValue();
        for (int y = 0; y < box.nodes.y; ++y) {
            for (int x = 0; x < box.nodes.x; ++x) {
                values[box.indexOf({x, y, z})] = valueAt(glm::ivec3(x, y, z));
            }
        }
    });
    return values;
}

/// From a lattice of at most 32 nodes a side, and a finer one in each fill that has a velocity of its own.
double topFirstSpeed(const Scene& scene, const NodeBox& box) {
    FirstVelocity velocity(scene);
    double speed = 0;
    const auto search = [&](glm::ivec3 first, glm::ivec3 cells, int mostAcross) {
        const glm::ivec3 size = min(cells, mostAcross);
        for (int sample = 0; sample < size.x * size.y * size.z; ++sample) {
            const glm::ivec3 node = first + placeIn(size, sample) * cells / size;
            for (int axis = 0; axis < 3; ++axis) {
                speed = std::max(speed, std::abs(velocity(box.faceOf(node, axis), axis)));
            }
        }
    };
    search({}, box.cells, 32);
    const auto cellAt = [&](glm::dvec3 point) {
        return glm::ivec3(clamp((point - box.corner) / box.pitch, glm::dvec3(0), glm::dvec3(box.cells - 1)));
    };
    for (const Fill& fill : scene.fills) {
        if (const Bounds bounds = boundsOf(fill.shape); fill.velocity != scene.fluid.velocity) {
            search(cellAt(bounds.low), cellAt(bounds.high) - cellAt(bounds.low) + 1, 8);
        }
    }
    return speed;
}

} // namespace

FirstVelocity::FirstVelocity(const Scene& scene)
    : scene_(scene), fluid_(formulasOf(scene.fluid.velocity, scene.domain.flat)) {
    for (const Fill& fill : scene.fills) {
        if (fill.velocity != scene.fluid.velocity || !fills_.empty()) {
            fills_.emplace(fills_.begin(), &fill, formulasOf(fill.velocity, scene.domain.flat));
        }
    }
}

double FirstVelocity::operator()(glm::dvec3 point, int axis) {
    const auto fill = std::ranges::find_if(fills_, [&](const auto& each) { return holds(each.first->shape, point); });
    const double speed = (fill == fills_.end() ? fluid_ : fill->second)[axis](point, 0);
    if (!(std::abs(speed) < mostSpeed)) {
        throw InputError(fmt::format("{}: the velocity at the start is {:g} m/s at [{:g}, {:g}, {:g}]",
                                     fill == fills_.end() ? scene_.name : fill->first->where, speed, point.x, point.y,
                                     point.z));
    }
    return speed;
}

bool FirstVelocity::isUniform() const {
    return fills_.empty() && std::ranges::none_of(fluid_, &Formula::dependsOnPlace);
}

FaceTable::FaceTable(const Scene& scene, const NodeBox& box) : scene_(scene), box_(box) {
    for (int face = 0; face < 6; ++face) {
        const std::optional<VectorFormulas>& texts = scene.domain.faceValues.at(face).velocity;
        starts_.at(face) = -1;
        if (texts && scene.domain.hasAxis(face / 2)) {
            starts_.at(face) = static_cast<int>(values_.size());
            values_.resize(values_.size() + box.nodeCount() / box.nodes[face / 2]);
            formulas_.at(face) = formulasOf(*texts, scene.domain.flat);
            changes_ = changes_ || std::ranges::any_of(formulas_.at(face), &Formula::dependsOnTime);
        }
    }
    sample(0);
}

glm::dvec2 FaceTable::sampleFace(int face, double time) {
    const int axis = face / 2;
    const bool upper = face % 2 == 1;
    glm::ivec3 size = box_.nodes;
    size[axis] = 1;
    glm::dvec2 flows(0);
    for (int index = 0; index < size.x * size.y * size.z; ++index) {
        const glm::ivec3 node = placeIn(size, index);
        glm::dvec4& value = values_[starts_.at(face) + index];
        for (int component = 0; component < 3; ++component) {
            const Bounds& bounds = scene_.domain.bounds;
            glm::dvec3 point = clamp(box_.faceOf(node, component), bounds.low, bounds.high);
            point[axis] = upper ? bounds.high[axis] : bounds.low[axis];
            value[component] = formulas_.at(face)[component](point, time);
            if (!(std::abs(value[component]) < mostSpeed)) {
                reject(time, fmt::format("{}: the face's velocity is {:g} m/s at [{:g}, {:g}, {:g}]",
                                         scene_.domain.faceValues.at(face).where, value[component], point.x, point.y,
                                         point.z));
            }
        }
        topSpeed_ = std::max(topSpeed_, length(value));
        if (all(lessThan(node, box_.cells))) {
            const double inward = (upper ? -1 : 1) * value[axis] * box_.volume() / box_.pitch[axis];
            flows += max(glm::dvec2(inward, -inward), 0.0);
        }
    }
    return flows;
}

void FaceTable::sample(double time) {
    topSpeed_ = 0;
    glm::dvec2 flows(0);
    for (int face = 0; face < 6; ++face) {
        flows += starts_.at(face) >= 0 ? sampleFace(face, time) : glm::dvec2(0);
    }
    const double sliding = topSpeed_ * box_.volume() / box_.pitch.x;
    if (box_.isClosed() && std::abs(flows.x - flows.y) > 1e-9 * (flows.x + flows.y + sliding)) {
        reject(time,
               fmt::format(
                   R"({}: {:.9g} m^3/s flow in and {:.9g} out, and the fluid cannot be compressed; make a face "open")",
                   scene_.name, flows.x, flows.y));
    }
}

double FaceTable::topSpeedUntil(double horizon) {
    const Bounds& bounds = scene_.domain.bounds;
    double speed = 0;
    for (const double time : changes_ ? scatteredTimes(horizon) : std::vector<double>()) {
        for (int face = 0; face < 6; ++face) {
            for (int place = 1; place <= 3 && starts_.at(face) >= 0; ++place) {
                glm::dvec3 point = mix(bounds.low, bounds.high, place / 4.0);
                point[face / 2] = (face % 2 == 1 ? bounds.high : bounds.low)[face / 2];
                std::vector<Formula>& formulas = formulas_.at(face);
                const double found =
                    std::hypot(formulas[0](point, time), formulas[1](point, time), formulas[2](point, time));
                speed = found < mostSpeed ? std::max(speed, found) : speed; // sample() reports the others.
            }
        }
    }
    return speed;
}

GridScales scalesOf(const Scene& scene, const NodeBox& box, FaceTable& faces) {
    constexpr int moments = 16;
    GridScales scales{std::max({topFirstSpeed(scene, box), topDrivenSpeed(scene), faces.topSpeedUntil(scene.horizon)})};
    for (int moment = faces.changes() ? moments : 0; moment >= 0; --moment) {
        faces.sample(scene.horizon * moment / moments);
        scales.speed = std::max(scales.speed, faces.topSpeed());
    }
    for (const FaceValues& face : scene.domain.faceValues) {
        scales.temperature = std::max(scales.temperature, std::abs(face.temperature.value_or(0)));
    }
    for (const Fill& fill : scene.fills) {
        scales.temperature = std::max(scales.temperature, std::abs(fill.dose.temperature));
    }
    for (const Emitter& emitter : scene.emitters) {
        scales.temperature = std::max(scales.temperature, std::abs(emitter.dose.temperature));
        scales.speed = std::max(scales.speed, length(emitter.velocity));
    }
    const double pull = length(scene.drivingGravity()) +
                        length(scene.fluid.gravity) * (std::abs(scene.fluid.thermalExpansion) * scales.temperature +
                                                       std::abs(scene.grid.smokeWeight));
    const double pitch = std::sqrt(box.scale());
    const double diffusivity =
        std::max(scene.fluid.viscosity, scales.temperature > 0 ? scene.fluid.thermalDiffusivity : 0);
    scales.diffusionRate = 2 * diffusivity * dot(box.weights(), glm::dvec3(1)) / box.scale();
    const double pace = std::max(scales.speed, 2 * std::sqrt(pull * pitch)) / pitch + scales.diffusionRate;
    // Where nothing will ever move, any step serves.
    scales.longestStep = pace > 0 ? scene.grid.cfl / pace : 1;
    scales.speed = std::max(scales.speed, 0.5 * std::sqrt(pull * length(scene.domain.bounds.size())));
    return scales;
}

Quantity shownQuantityOf(const Scene& scene) {
    return scene.fieldLook.quantity == Quantity::Vortices ? Quantity::Velocity : scene.fieldLook.quantity;
}

FieldView fieldViewOf(const Scene& scene, const CellBox& box, const GridScales& scales) {
    constexpr double turnsAcross = 20; // Vorticity is typical if the speed changes in this part of the domain.
    const std::map<Quantity, double> typical{
        {Quantity::Smoke, 1},
        {Quantity::Temperature, scales.temperature},
        {Quantity::Velocity, scales.speed},
        {Quantity::Vorticity, turnsAcross * scales.speed / length(scene.domain.bounds.size())}};
    const double value = typical.at(shownQuantityOf(scene));
    return {.cells = box.cells,
            .typicalValue = value > 0 ? value : 1,
            .write = {},
            .pitch = box.pitch,
            .typicalSpeed = scales.speed > 0 ? scales.speed : 1};
}

void requireFewSolids(const Scene& scene) {
    constexpr int mostSolids = 1016; // that a cut can name, with the domain's faces
    if (std::ssize(scene.solids) > mostSolids) {
        throw InputError(
            fmt::format("{}: the {} solver takes at most {} solids", scene.name, scene.solver, mostSolids));
    }
}

template <class real>
std::vector<glm::vec<4, real>> firstVelocities(const Scene& scene, const NodeBox& box) {
    return tabulate<real>(box, [&] {
        return [&, velocity = FirstVelocity(scene)](glm::ivec3 node) mutable {
            glm::dvec4 value(0);
            for (int axis = 0; axis < 3; ++axis) {
                value[axis] =
                    velocity(clamp(box.faceOf(node, axis), scene.domain.bounds.low, scene.domain.bounds.high), axis);
            }
            return value;
        };
    });
}

// A cell that a fill's surface cuts gets its share.
template <class real>
std::vector<glm::vec<4, real>> firstScalars(const Scene& scene, const NodeBox& box) {
    return tabulate<real>(box, [&] {
        return [&](glm::ivec3 cell) {
            const glm::dvec3 center = box.centerOf(cell);
            glm::dvec2 value(0);
            for (const Fill& fill : scene.fills) {
                if (boundsOf(fill.shape).grown(box.pitch.x).contains(center)) {
                    value = mix(value, glm::dvec2(fill.dose.smoke, fill.dose.temperature),
                                std::clamp(0.5 - signedDistance(fill.shape, center) / box.pitch.x, 0.0, 1.0));
                }
            }
            return glm::dvec4(value, 0, 0);
        };
    });
}

template std::vector<glm::fvec4> firstVelocities<float>(const Scene&, const NodeBox&);
template std::vector<glm::dvec4> firstVelocities<double>(const Scene&, const NodeBox&);
template std::vector<glm::fvec4> firstScalars<float>(const Scene&, const NodeBox&);
template std::vector<glm::dvec4> firstScalars<double>(const Scene&, const NodeBox&);

} // namespace spindrift
