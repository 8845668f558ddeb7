// Conjugate gradients with a multigrid preconditioner, for a Poisson equation on cells. docs/grid.md has the method.
#pragma once

#include "sim/device/device.hpp"
#include "sim/scene/scene.hpp"

namespace spindrift {

/// A box of cells. A flat one has a single cell along y, a metre deep.
struct CellBox {
    explicit CellBox(const Domain& domain);

    [[nodiscard]] std::int64_t count() const { return std::int64_t{cells.x} * cells.y * cells.z; }
    /// See kernels/pressure/quads.glsl.
    [[nodiscard]] int quadCount() const { return (cells.x + 3) / 4 * cells.y * cells.z; }
    [[nodiscard]] std::size_t laneOf(glm::ivec3 cell) const {
        return cell.x + static_cast<std::size_t>((cells.x + 3) / 4 * 4) * (cell.y + cells.y * cell.z);
    }
    [[nodiscard]] bool isClosed() const { return openLow + openHigh == glm::ivec3(0); }
    [[nodiscard]] double volume() const { return pitch.x * pitch.y * pitch.z; } ///< of a cell
    /// The matrix is scaled by this, the least pitch squared, so that its weights are about 1.
    [[nodiscard]] double scale() const;
    [[nodiscard]] glm::dvec3 weights() const;

    glm::ivec3 cells{1};
    glm::dvec3 pitch{1};
    glm::ivec3 periodic{0};
    glm::ivec3 openLow{0}; ///< 1 where the pressure is zero on the face
    glm::ivec3 openHigh{0};
};

struct Convergence {
    int iterations = 0;
    double reduction = 0; ///< of the recurrence's residual, in the 2-norm
    bool reached = true;
};

/// It stops when the residual has fallen by `reduction`, or its root mean square is below `floor`.
struct Tolerance {
    double reduction = 1e-6;
    double floor = 0;
    int fewestIterations = 0;
    int mostIterations = 500;
};

template <class real>
class PressureSolver {
public:
    using Field = Buffer<glm::vec<4, real>>;

    /// See kernels/pressure/matrix.glsl.
    struct Matrix {
        Field weightsX, weightsY, weightsZ, anchors;
    };

    /// An empty box has no solid and no free surface, and needs no matrix.
    PressureSolver(Device& device, const CellBox& box, bool isEmptyBox);
    PressureSolver(const PressureSolver&) = delete;
    PressureSolver& operator=(const PressureSolver&) = delete;

    static double bytesPerCell(const Device& device, const CellBox& box, bool isEmptyBox);

    /// Unless the box is empty, write the matrix and then call prepare().
    Matrix& matrix() { return levels_[0].matrix; }
    void prepare() { prepare_(1); }
    /// Of a closed box: how many unknowns there are, and the sum of their anchors.
    [[nodiscard]] glm::dvec2 census() const {
        return {device_.download(unknownCount_)[0], device_.download(anchorSum_)[0]};
    }
    /// Write it before each solve, which spends it.
    Field& source() { return levels_[0].answer; }
    /// A solve starts from what it holds.
    Field& solution() { return solution_; }
    Convergence solve(const Tolerance& tolerance);

    /// One for each quad, free for any use between solves.
    Buffer<real>& terms() { return levels_[0].terms; }
    double reduceTerms(Reduction reduction);

    /// For a kernel with pressure/matrix.glsl, and perhaps pressure/unknowns.glsl.
    template <class Kernel>
    void bind(Kernel& kernel, std::size_t depth = 0) const {
        const Level& level = levels_[depth];
        const glm::dvec3 weights = box_.weights();
        kernel.cells = level.box.cells;
        kernel.isEmptyBox = isEmptyBox_ && depth == 0 ? 1 : 0;
        kernel.innerWeight = weights;
        kernel.seamWeight = weights * glm::dvec3(box_.periodic);
        kernel.lowAnchor = 2.0 * weights * glm::dvec3(box_.openLow);
        kernel.highAnchor = 2.0 * weights * glm::dvec3(box_.openHigh);
        kernel.weightsX = level.matrix.weightsX;
        kernel.weightsY = level.matrix.weightsY;
        kernel.weightsZ = level.matrix.weightsZ;
        kernel.anchors = level.matrix.anchors;
        if constexpr (requires { kernel.inverses; }) {
            kernel.inverses = level.inverses;
        }
    }

private:
    struct Level {
        CellBox box;
        Matrix matrix;
        Field inverses, source, answer, spare;
        Buffer<real> terms;
    };

    void coarsen();
    void findLeftover(std::size_t depth, const Field& source, const Field& guess, Field& leftover);
    void center();
    void sum(int quantity, Buffer<real>& result);
    void cycle(std::size_t depth, Field& spare);
    void iterate(int parity, bool isFirst);
    double readTotal();

    Device& device_;
    CellBox box_;
    bool isEmptyBox_;
    std::vector<Level> levels_;
    Field solution_, direction_;
    std::array<Buffer<real>, 2> alignments_;
    Buffer<real> curvature_, total_, unknownCount_, anchorSum_, residualSum_;
    Device::Replay prepare_, begin_, firstIteration_;
    std::array<Device::Replay, 2> iterations_;
};

} // namespace spindrift
