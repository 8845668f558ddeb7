// Measures of curves.
#pragma once

#include "app/validate/case.hpp"

namespace spindrift {

/// Linear between its points, and level beyond its ends.
double valueAt(const Curve& curve, double x);

Curve pairedUp(const std::vector<double>& xs, const std::vector<double>& ys);
Curve partBetween(const Curve& curve, double from, double to);
/// A function at another curve's x.
Curve sampledLike(const Curve& curve, const std::function<double(double)>& function);

/// Of its points, which should be evenly spaced.
double meanOf(const Curve& curve);
/// The value that lies farthest from another.
double farthestFrom(const Curve& curve, double value);
/// Where it first reaches a level; infinity if it never does.
double firstReaching(const Curve& curve, double level);
/// The root mean square of their difference, weighted by x and taken at the points of both, where both have some.
double rootMeanSquareGap(const Curve& first, const Curve& second);

} // namespace spindrift
