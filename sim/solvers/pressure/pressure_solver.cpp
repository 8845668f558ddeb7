#include "sim/solvers/pressure/pressure_solver.hpp"

#include "kernels/pressure/kernels.hpp"

namespace spindrift {
namespace {

namespace pressure = kernels::pressure;

/// From the finest to one of at most two cells a side, which the sweeps alone solve well enough.
std::vector<CellBox> levelsOf(CellBox box) {
    std::vector<CellBox> boxes{box};
    while (boxes.size() < 2 || std::max({box.cells.x, box.cells.y, box.cells.z}) > 2) {
        box.cells = (box.cells + 1) / 2;
        boxes.push_back(box);
    }
    return boxes;
}

} // namespace

CellBox::CellBox(const Domain& domain) {
    for (int axis = 0; axis < 3; ++axis) {
        periodic[axis] = !domain.hasAxis(axis) || domain.face(axis, false) == Surface::Periodic ? 1 : 0;
        if (domain.hasAxis(axis)) {
            cells[axis] = static_cast<int>(std::lround(domain.bounds.size()[axis] / domain.spacing));
            pitch[axis] = domain.bounds.size()[axis] / cells[axis];
            openLow[axis] = domain.face(axis, false) == Surface::Open ? 1 : 0;
            openHigh[axis] = domain.face(axis, true) == Surface::Open ? 1 : 0;
        }
    }
}

double CellBox::scale() const {
    return std::pow(std::min({pitch.x, cells.y > 1 ? pitch.y : pitch.x, pitch.z}), 2);
}

glm::dvec3 CellBox::weights() const {
    return scale() / (pitch * pitch) * glm::dvec3(1, cells.y > 1 ? 1 : 0, 1);
}

template <class real>
double PressureSolver<real>::bytesPerCell(const Device& device, const CellBox& box, bool isEmptyBox) {
    constexpr double perQuad = (8 * 4 + 1) * sizeof(real);
    constexpr int sample = 1 << 20;
    // The box may be too large to index.
    const auto quadsOf = [](const CellBox& level) {
        return std::ceil(level.cells.x / 4.0) * level.cells.y * level.cells.z;
    };
    double bytes =
        ((isEmptyBox ? -3 : 2) * 4.0 * sizeof(real) + static_cast<double>(device.scratchBytes(sample)) / sample) *
        quadsOf(box);
    for (const CellBox& level : levelsOf(box)) {
        bytes += perQuad * quadsOf(level);
    }
    return bytes / static_cast<double>(box.count());
}

template <class real>
PressureSolver<real>::PressureSolver(Device& device, const CellBox& box, bool isEmptyBox)
    : device_(device), box_(box), isEmptyBox_(isEmptyBox) {
    const auto field = [&](int size) { return device.allocate<glm::vec<4, real>>(size); };
    for (const CellBox& level : levelsOf(box)) {
        const int size = level.quadCount();
        const int stored = isEmptyBox && levels_.empty() ? 0 : size;
        levels_.push_back({level,
                           {field(stored), field(stored), field(stored), field(stored)},
                           field(stored),
                           field(size),
                           field(size),
                           field(size),
                           device.allocate<real>(size)});
    }
    solution_ = field(box.quadCount());
    direction_ = field(box.quadCount());
    for (Buffer<real>* number : {&alignments_.front(), &alignments_.back(), &curvature_, &total_, &unknownCount_,
                                 &anchorSum_, &residualSum_}) {
        *number = device.allocate<real>(1);
    }
    device.reserveScratch(box.quadCount());

    using Total = pressure::Total<real>;
    prepare_ = device.record([this] {
        coarsen();
        sum(Total::totalCount, unknownCount_);
        sum(Total::totalAnchor, anchorSum_);
    });
    begin_ = device.record([this] {
        findLeftover(0, source(), solution_, levels_[0].source);
        device_.reduce(Reduction::Sum, terms(), total_);
    });
    firstIteration_ = device.record([this] { iterate(0, true); });
    iterations_ = {device.record([this] { iterate(0, false); }), device.record([this] { iterate(1, false); })};
    if (isEmptyBox) {
        prepare();
    }
}

template <class real>
void PressureSolver<real>::coarsen() {
    for (std::size_t depth = 0; depth < levels_.size(); ++depth) {
        if (depth > 0) {
            const Matrix& coarse = levels_[depth].matrix;
            pressure::Coarsen<real> merge;
            bind(merge, depth - 1);
            merge.coarseX = coarse.weightsX;
            merge.coarseY = coarse.weightsY;
            merge.coarseZ = coarse.weightsZ;
            merge.coarseAnchors = coarse.anchors;
            device_.launch(merge, coarse.anchors.size());
        }
        pressure::Invert<real> invert;
        bind(invert, depth);
        device_.launch(invert, levels_[depth].inverses.size());
    }
}

// Only a closed box needs these sums.
template <class real>
void PressureSolver<real>::sum(int quantity, Buffer<real>& result) {
    if (box_.isClosed()) {
        pressure::Total<real> total;
        bind(total);
        total.quantity = quantity;
        total.residuals = levels_[0].source;
        total.terms = terms();
        device_.launch(total, box_.quadCount());
        device_.reduce(Reduction::Sum, terms(), result);
    }
}

template <class real>
void PressureSolver<real>::center() {
    if (box_.isClosed()) {
        sum(pressure::Total<real>::totalResidual, residualSum_);
        pressure::Center<real> center;
        bind(center);
        center.unknownCount = unknownCount_;
        center.anchorSum = anchorSum_;
        center.residualSum = residualSum_;
        center.residuals = levels_[0].source;
        device_.launch(center, box_.quadCount());
    }
}

template <class real>
void PressureSolver<real>::findLeftover(std::size_t depth, const Field& source, const Field& guess, Field& leftover) {
    pressure::Leftover<real> kernel;
    bind(kernel, depth);
    kernel.sources = source;
    kernel.guesses = guess;
    kernel.leftovers = leftover;
    kernel.terms = levels_[depth].terms;
    device_.launch(kernel, leftover.size());
}

template <class real>
void PressureSolver<real>::cycle(std::size_t depth, Field& spare) {
    Level& level = levels_[depth];
    const auto sweep = [&](auto kernel, const Field& results) {
        bind(kernel, depth);
        kernel.sources = level.source;
        kernel.results = results;
        device_.launch(kernel, results.size());
    };
    sweep(pressure::Presmooth<real>(), level.answer);
    if (depth + 1 == levels_.size()) {
        return;
    }
    Level& coarse = levels_[depth + 1];
    findLeftover(depth, level.source, level.answer, spare);
    pressure::Restrict<real> handDown;
    handDown.cells = level.box.cells;
    handDown.leftovers = spare;
    handDown.sources = coarse.source;
    device_.launch(handDown, coarse.source.size());

    cycle(depth + 1, coarse.spare);

    pressure::Correct<real> correct;
    correct.guesses = level.answer;
    correct.corrections = coarse.answer;
    sweep(correct, spare);
    pressure::Smooth<real> smooth;
    smooth.guesses = spare;
    smooth.terms = level.terms;
    sweep(smooth, level.answer);
}

// The direction and the finest level's spare trade places in each iteration, and so do the two alignments.
template <class real>
void PressureSolver<real>::iterate(int parity, bool isFirst) {
    Level& finest = levels_[0];
    Field& direction = parity == 0 ? finest.spare : direction_;
    if (parity == 0) {
        center();
    }
    cycle(0, direction);
    device_.reduce(Reduction::Sum, terms(), alignments_.at(parity));

    pressure::Direct<real> direct;
    bind(direct);
    direct.isFirst = isFirst ? 1 : 0;
    direct.alignment = alignments_.at(parity);
    direct.lastAlignment = alignments_.at(1 - parity);
    direct.preconditioned = finest.answer;
    direct.lastDirections = parity == 0 ? direction_ : finest.spare;
    direct.directions = direction;
    direct.terms = terms();
    device_.launch(direct, direction.size());
    device_.reduce(Reduction::Sum, terms(), curvature_);

    pressure::Descend<real> descend;
    bind(descend);
    descend.alignment = alignments_.at(parity);
    descend.curvature = curvature_;
    descend.directions = direction;
    descend.solution = solution_;
    descend.residuals = finest.source;
    descend.terms = terms();
    device_.launch(descend, direction.size());
    device_.reduce(Reduction::Sum, terms(), total_);
}

template <class real>
double PressureSolver<real>::readTotal() {
    real total = 0;
    device_.read(total_, &total);
    return static_cast<double>(total);
}

template <class real>
double PressureSolver<real>::reduceTerms(Reduction reduction) {
    device_.reduce(reduction, terms(), total_);
    return readTotal();
}

template <class real>
Convergence PressureSolver<real>::solve(const Tolerance& tolerance) {
    begin_(1);
    const double first = std::sqrt(readTotal());
    const double floor = tolerance.floor * std::sqrt(box_.count());
    Convergence result;
    // Even below the floor it iterates once, which also clears the cells that are no longer unknowns.
    while (true) {
        (result.iterations == 0 ? firstIteration_ : iterations_.at(result.iterations % 2))(1);
        if (++result.iterations < tolerance.fewestIterations && first > floor) {
            continue;
        }
        const double residual = std::sqrt(readTotal());
        result.reduction = first > 0 ? residual / first : 0;
        result.reached = residual <= std::max(tolerance.reduction * first, floor) && std::isfinite(first);
        if (result.reached || !std::isfinite(residual) || result.iterations >= tolerance.mostIterations) {
            return result;
        }
    }
}

template class PressureSolver<float>;
template class PressureSolver<double>;

} // namespace spindrift
