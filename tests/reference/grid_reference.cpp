#include "tests/reference/grid_reference.hpp"

#include <algorithm>
#include <numeric>

namespace reference {
namespace {

using Velocity = std::array<Numbers, 3>;

double dotOf(const Numbers& first, const Numbers& second) {
    return std::inner_product(first.begin(), first.end(), second.begin(), 0.0);
}

/// Between a value and the next, for fluid that goes at `speed`.
double momentumOnFace(const Torus& torus, const Numbers& values, int index, int axis, double speed) {
    const auto at = [&](int steps) { return values[torus.moved(index, axis, steps)]; };
    const double central = (7 * (at(0) + at(1)) - at(-1) - at(2)) / 12;
    const double upwind = speed > 0 ? (5 * at(0) + 2 * at(1) - at(-1)) / 6 : (5 * at(1) + 2 * at(0) - at(2)) / 6;
    return 0.75 * central + 0.25 * upwind;
}

double smokeOnFace(const Torus& torus, const Numbers& values, int index, int axis, double speed) {
    const auto at = [&](int steps) { return values[torus.moved(index, axis, speed > 0 ? steps : 1 - steps)]; };
    const double ratio = at(0) == at(-1) ? 0 : (at(1) - at(0)) / (at(0) - at(-1));
    return at(0) + 0.5 * std::max(std::min({2 * ratio, (1 + 2 * ratio) / 3, 2.0}), 0.0) * (at(0) - at(-1));
}

Velocity advanced(const PeriodicFlow& flow, const Velocity& stage, double dt, bool withPressure) {
    const Torus& torus = flow.torus;
    Velocity next = flow.velocity;
    for (int component = 0; component < 3; ++component) {
        const Numbers& own = stage[component];
        for (int index = 0; index < torus.size(); ++index) {
            double rate = withPressure ? flow.pressure[torus.moved(index, component, -1)] - flow.pressure[index] : 0;
            for (int axis = 0; axis < 3; ++axis) {
                const auto flux = [&](int before) {
                    const int after = torus.moved(before, axis, 1);
                    const double speed = (stage[axis][after] + stage[axis][torus.moved(after, component, -1)]) / 2;
                    return speed * (momentumOnFace(torus, own, before, axis, speed) - own[index]) -
                           flow.viscosity * (own[after] - own[before]) / flow.spacing;
                };
                rate += flux(torus.moved(index, axis, -1)) - flux(index);
            }
            next[component][index] += dt * rate / flow.spacing;
        }
    }
    return next;
}

Numbers carried(const PeriodicFlow& flow, const Velocity& last, const Numbers& smoke, double dt) {
    Numbers next = smoke;
    for (int index = 0; index < flow.torus.size(); ++index) {
        for (int axis = 0; axis < 3; ++axis) {
            const int after = flow.torus.moved(index, axis, 1);
            const double speed = (last[axis][after] + flow.velocity[axis][after]) / 2;
            const double amount = dt * speed * smokeOnFace(flow.torus, smoke, index, axis, speed) / flow.spacing;
            next[index] -= amount;
            next[after] += amount;
        }
    }
    return next;
}

} // namespace

int Torus::moved(int index, int axis, int steps) const {
    glm::ivec3 at = placeOf(index);
    at[axis] = (at[axis] + steps + 2 * cells[axis]) % cells[axis];
    return at.x + cells.x * (at.y + cells.y * at.z);
}

Numbers times(const Torus& torus, const Matrix& matrix, const Numbers& values) {
    Numbers product(values.size());
    for (int index = 0; index < torus.size(); ++index) {
        product[index] += matrix[index].w * values[index];
        for (int axis = 0; axis < 3; ++axis) {
            const int before = torus.moved(index, axis, -1);
            const double flux = matrix[index][axis] * (values[index] - values[before]);
            product[index] += flux;
            product[before] -= flux;
        }
    }
    return product;
}

Numbers solve(const Torus& torus, const Matrix& matrix, const Numbers& source) {
    Numbers solution(source.size());
    Numbers residual = source;
    Numbers direction = source;
    for (double square = dotOf(source, source); square > 1e-24 * dotOf(source, source);) {
        const Numbers product = times(torus, matrix, direction);
        const double stride = square / dotOf(direction, product);
        for (std::size_t index = 0; index < source.size(); ++index) {
            solution[index] += stride * direction[index];
            residual[index] -= stride * product[index];
        }
        const double ratio = dotOf(residual, residual) / square;
        square *= ratio;
        std::ranges::transform(residual, direction, direction.begin(),
                               [&](double left, double old) { return left + ratio * old; });
    }
    return solution;
}

void PeriodicFlow::step(double dt) {
    const Velocity last = velocity;
    velocity = advanced(*this, advanced(*this, advanced(*this, last, dt / 3, true), dt / 2, true), dt, false);
    Numbers source(pressure.size());
    for (int index = 0; index < torus.size(); ++index) {
        for (int axis = 0; axis < 3; ++axis) {
            source[index] += (velocity[axis][index] - velocity[axis][torus.moved(index, axis, 1)]) * spacing / dt;
        }
    }
    pressure = solve(torus, Matrix(source.size(), {1, 1, 1, 0}), source);
    for (int index = 0; index < torus.size(); ++index) {
        for (int axis = 0; axis < 3; ++axis) {
            velocity[axis][index] -= dt * (pressure[index] - pressure[torus.moved(index, axis, -1)]) / spacing;
        }
    }
    Numbers stage = smoke;
    for (int count = 0; count < 3; ++count) {
        stage = carried(*this, last, stage, dt / 2);
    }
    std::ranges::transform(smoke, stage, smoke.begin(), [](double start, double end) { return (start + 2 * end) / 3; });
}

} // namespace reference
