// An element is a point of a streamline, and walks there from the line's seed, which is its middle. It gives its
// position and the speed there, which is negative once the line has left the box or the flow has stopped.
#include "draw/box.glsl"
#include "draw/flow.glsl"

PARAM(int, reach);   // points on each side of a seed
PARAM(real, stride); // metres
PARAM(real, leastSpeed);
PARAM(vec3, seedCenter);
PARAM(vec3, seedSize);
OUTPUT(fvec4, points);

FUNC vec3 velocityAt(vec3 point) {
    vec3 at = point / pitch + real(0.5) * vec3(cells - 1);
    vec3 sum = vec3(real(0));
    for (int corner = 0; corner < 8; ++corner) {
        ivec3 cell = ivec3(floor(at)) + cornerOf(corner);
        sum += cornerWeight(at, cell) * velocityIn(cell);
    }
    return sum;
}

FUNC vec3 headingAt(vec3 point) {
    vec3 velocity = velocityAt(point);
    return velocity / max(length(velocity), leastSpeed);
}

FUNC void run(int element) {
    int line = element / (2 * reach + 1);
    int offset = element % (2 * reach + 1) - reach;
    // Roberts's sequence spreads the seeds evenly, whatever their number.
    vec3 shares = fract(real(0.5) + real(line) * vec3(real(0.8191725), real(0.6710436), real(0.5497005))) - real(0.5);
    vec3 size = pitch * vec3(cells) * vec3(greaterThan(cells, ivec3(1)));
    vec3 point = seedCenter + shares * seedSize;
    real way = offset < 0 ? -stride : stride;
    bool isWithin = true;
    for (int taken = 0; taken < abs(offset) && isWithin; ++taken) {
        point += way * headingAt(point + real(0.5) * way * headingAt(point)) * sign(size);
        isWithin = all(lessThanEqual(abs(point), real(0.5) * size));
    }
    real speed = length(velocityAt(point));
    store(points, element, fvec4(vec4(point, isWithin && speed >= leastSpeed ? speed : real(-1))));
}
