// Keeps the table of the domain's faces: the velocities that are given, and then the waves that open faces send in.
#pragma once

#include "sim/solvers/lbm/context.hpp"

namespace spindrift {

template <class real>
class LbmFaces {
public:
    /// The steps between two samplings of the formulas, in which the fluid crosses about a cell.
    static constexpr int beat = 16;

    explicit LbmFaces(LbmContext<real>& context) : context_(context), table_(context.lattice.faces) {}

    /// After the first moments.
    void start() {
        const NodeBox& box = context_.lattice.box;
        table_.sample(0);
        earlier_ = context_.device.upload(sampled());
        later_ = context_.device.upload(sampled());
        context_.faceStarts = table_.starts();
        int size = earlier_.size();
        for (int face = 0; face < 6; ++face) {
            if ((face % 2 == 0 ? box.openLow : box.openHigh)[face / 2] != 0) {
                context_.faceStarts.at(face) = size;
                size += static_cast<int>(box.count() / box.cells[face / 2]);
            }
        }
        context_.faceValues = context_.device.template allocate<vec4>(size);
        update(0, glm::dvec3(1));
    }

    /// For a step from the earlier moments.
    void advance() {
        LbmClock& clock = context_.clock;
        const auto turn = static_cast<int>(clock.steps % beat);
        if (table_.changes() && turn == 0) {
            std::swap(earlier_, later_);
            clock.beatStart = clock.end;
            sampleInto(later_, clock.end + beat * clock.dt);
        }
        // How far an open face yields while sound crosses the domain. Above 0.14, the longest wave begins to ring.
        constexpr double yielding = 0.15;
        constexpr int stepsPerUpdate = 4;
        const int steps = table_.changes() ? 1 : stepsPerUpdate;
        if (turn % steps == 0 && (table_.changes() || !context_.lattice.box.isClosed())) {
            const double sound = LbmContext<double>::Layout::soundSpeed;
            update((turn + 0.5) / beat, yielding * steps * sound / glm::dvec3(context_.lattice.box.cells));
        }
    }

    /// Gives every rank the whole table, as one rank alone would have it.
    void share() {
        if (context_.ranks.isAlone()) {
            return;
        }
        std::vector<vec4> values = context_.device.download(context_.faceValues);
        std::vector<vec4> waves(values.size() - earlier_.size(), vec4(0));
        const glm::ivec3 cells = context_.lattice.box.cells;
        const Range owned = context_.lattice.layers.owned();
        for (int face = 0; face < 6; ++face) {
            const int start = context_.faceStarts.at(face);
            // The rows beside the rank's layers, or all of a face that is beside one of them.
            const bool isEnd = face == 4 ? owned.first == 0 : owned.first + owned.count == cells.z;
            const Range rows = face < 4 ? owned : Range{0, isEnd ? cells.y : 0};
            const int length = face < 2 ? cells.y : cells.x;
            if (const int first = start + rows.first * length; start >= earlier_.size()) {
                std::copy_n(values.begin() + first, rows.count * length, waves.begin() + (first - earlier_.size()));
            }
        }
        context_.ranks.merge(waves);
        std::ranges::copy(waves, values.begin() + earlier_.size());
        context_.device.write(context_.faceValues, values.data());
    }

    /// After the clock was restored.
    void resume() {
        if (const LbmClock& clock = context_.clock; table_.changes()) {
            sampleInto(earlier_, clock.beatStart);
            sampleInto(later_, clock.steps == 0 ? 0 : clock.beatStart + beat * clock.dt);
        }
    }

private:
    using vec4 = glm::vec<4, real>;

    [[nodiscard]] std::vector<vec4> sampled() const { return {std::from_range, table_.values()}; }

    void sampleInto(Buffer<vec4>& values, double time) {
        table_.sample(std::min(time, context_.scene.end));
        context_.device.write(values, sampled().data());
    }

    void update(double blend, glm::dvec3 yielding) {
        auto drive = context_.template kernel<kernels::lbm::DriveFaces>(Moment::Before);
        drive.givenCount = earlier_.size();
        drive.blend = real(blend);
        drive.yielding = yielding;
        drive.earlier = earlier_;
        drive.later = later_;
        drive.values = context_.faceValues;
        context_.device.launch(drive, context_.faceValues.size());
    }

    LbmContext<real>& context_;
    FaceTable& table_;
    Buffer<vec4> earlier_, later_;
};

} // namespace spindrift
