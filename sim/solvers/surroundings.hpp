// The walls, the bodies and the tank's frame on a device: all that a fluid meets.
#pragma once

#include "kernels/common/solids.hpp"
#include "sim/geometry/wall_table.hpp"
#include "sim/solvers/body_table.hpp"
#include "sim/solvers/tank_frame.hpp"

namespace spindrift {

template <class real>
class Surroundings {
public:
    using vec4 = glm::vec<4, real>;

    /// Allocates nothing on the device. Throws InputError.
    Surroundings(const Scene& scene, Device& device, double reach, double longestStep, double speedLimit)
        : scene_(scene), device_(device), reach_(reach), walls_(scene, reach), frame_(scene, longestStep),
          bodies_(scene, walls_.faceCount, longestStep, speedLimit) {}

    [[nodiscard]] const WallTable& walls() const { return walls_; }
    [[nodiscard]] const BodyTable& bodies() const { return bodies_; }

    /// The place among the wall shapes of one of the volume gauges.
    [[nodiscard]] int gaugeRegion(int gauge) const {
        return walls_.wallCount + static_cast<int>(scene_.drains.size()) + gauge;
    }

    [[nodiscard]] std::size_t deviceBytes() const {
        return sizeof(vec4) * (walls_.meshes.data().size() + frame_.samples().size() + bodies_.drivenSamples().size() +
                               bodies_.rows().size()) +
               sizeof(int) * walls_.meshes.index().size();
    }

    void start() {
        wallShapes_ = upload(walls_.shapes);
        meshIndex_ = device_.upload(walls_.meshes.index());
        meshData_ = upload(walls_.meshes.data());
        frameSamples_ = upload(frame_.samples());
        drivenSamples = upload(bodies_.drivenSamples());
        bodyTable_ = upload(bodies_.rows());
        for (Buffer<vec4>* buffer : {&states, &lastStates, &shownStates_}) {
            *buffer = upload(bodies_.statesAt(0));
        }
    }

    /// Samples the driven motions for some steps from a time. Throws BlowUp.
    void cover(double time, int steps) {
        if (frame_.cover(time, steps)) {
            write(frameSamples_, frame_.samples());
        }
        if (bodies_.cover(time, steps)) {
            write(drivenSamples, bodies_.drivenSamples());
        }
    }

    /// Ends a step of a solver whose time the host knows, and whose bodies are all driven.
    void moveTo(double time) {
        std::swap(states, lastStates);
        write(states, bodies_.statesAt(time));
    }

    /// Of each of the scene's solids, without its loads.
    [[nodiscard]] std::vector<SolidState> solidsAt(double blend) const {
        const std::vector<glm::dvec4> rows = statesAt(blend);
        std::vector<SolidState> solids(scene_.solids.size());
        for (std::size_t body = 0; body < bodies_.solids().size(); ++body) {
            const int solid = bodies_.solids()[body];
            const glm::dvec3 center = glm::dvec3(rows[Layout::stateRows * body]) + scene_.domain.bounds.center();
            const glm::dvec4 turn = rows[Layout::stateRows * body + 1];
            const glm::dquat rotation(turn.w, turn.x, turn.y, turn.z);
            solids[solid] = {{rotation, center - rotation * scene_.solids[solid].mass.center}, center};
        }
        return solids;
    }

    /// The bodies' states within the last step.
    [[nodiscard]] std::vector<glm::dvec4> statesAt(double blend) const {
        const std::vector<vec4> first = device_.download(lastStates);
        const std::vector<vec4> second = device_.download(states);
        std::vector<glm::dvec4> between;
        for (std::size_t row = 0; row < first.size(); ++row) {
            const glm::dvec4 end = second[row];
            const bool isTurn = row % Layout::stateRows == 1;
            const glm::dvec4 start = isTurn && dot(first[row], second[row]) < 0 ? -first[row] : first[row];
            between.push_back(isTurn ? normalize(mix(start, end, blend)) : mix(start, end, blend));
        }
        return between;
    }

    /// The same on the device, until the next call.
    const Buffer<vec4>& show(double blend) {
        if (bodies_.movingCount() > 0) {
            write(shownStates_, statesAt(blend));
        }
        return shownStates_;
    }

    template <class Kernel>
    void bindWalls(Kernel& kernel, const Buffer<vec4>& bodyStates) const {
        walls_.bind(kernel, wallShapes_);
        kernel.features = features();
        kernel.wallReach = real(reach_);
        kernel.meshIndex = meshIndex_;
        kernel.meshData = meshData_;
        kernel.bodyStates = bodyStates;
    }

    template <class Kernel>
    void bindFrame(Kernel& kernel, const Buffer<glm::ivec4>& clock) const {
        kernel.features = features();
        kernel.period = scene_.domain.period();
        kernel.steadyGravity = scene_.fluid.gravity;
        kernel.frameSamples = frameSamples_;
        kernel.clockState = clock;
    }

    template <class Kernel>
    void bindBodyTable(Kernel& kernel) const {
        kernel.bodyTable = bodyTable_;
        kernel.freeBodies = bodies_.freeCount();
    }

    Buffer<vec4> states, lastStates; ///< at the two ends of the last step
    Buffer<vec4> drivenSamples;

private:
    using Layout = kernels::Walls<real>;

    [[nodiscard]] int features() const {
        return (frame_.moves() ? Layout::movingTank : 0) | (bodies_.movingCount() > 0 ? Layout::movingSolids : 0) |
               (walls_.meshes.index().empty() ? 0 : Layout::meshSolids);
    }

    template <class Row>
    Buffer<vec4> upload(const std::vector<Row>& rows) {
        return device_.upload(std::vector<vec4>(rows.begin(), rows.end()));
    }

    void write(Buffer<vec4>& buffer, const std::vector<glm::dvec4>& rows) {
        device_.write(buffer, std::vector<vec4>(rows.begin(), rows.end()).data());
    }

    const Scene& scene_;
    Device& device_;
    double reach_;
    WallTable walls_;
    TankFrame frame_;
    BodyTable bodies_;
    Buffer<vec4> wallShapes_, meshData_, frameSamples_, bodyTable_, shownStates_;
    Buffer<int> meshIndex_;
};

} // namespace spindrift
