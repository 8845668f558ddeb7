// Where rays meet the liquid.
#include "draw/box.glsl"
#include "draw/field.glsl"
#include "draw/bricks.glsl"

INPUT(int, kinds);
INPUT(float, smoothValues);

CONSTANT real waterIndex = real(1.333);

struct Crossing {
    real first; // the way to the surface, or negative if the ray meets none
    real wet;   // the length of all of the ray that is in liquid
};

// The way on to where a ray leaves the brick that holds a point, if that has no surface; otherwise a short stride.
// Then the density there.
FUNC vec2 strideFrom(vec3 point, vec3 ray) {
    ivec3 counts = brickCounts();
    ivec3 brick = clamp(ivec3(point) / brickSide, ivec3(0), counts - 1);
    int kind = load(kinds, brick.x + counts.x * (brick.y + counts.y * brick.z));
    if (kind == mixedBrick) {
        return vec2(real(0.7), valueAt(point));
    }
    vec3 ahead = step(vec3(real(0)), ray);
    vec3 ways = abs(real(brickSide) * (vec3(brick) + ahead) - point) / max(abs(ray), real(1e-9));
    return vec2(max(min(min(ways.x, ways.y), ways.z) + real(0.01), real(0.7)), real(kind == wetBrick ? 1 : 0));
}

// Between a way that is on one side of the surface and a longer one that is on the other.
FUNC real surfaceBetween(vec3 origin, vec3 ray, vec2 ways, bool isEntering) {
    vec2 excess = vec2(valueAt(origin + ways.x * ray), valueAt(origin + ways.y * ray)) - level;
    for (int halving = 0; halving < 3; ++halving) {
        real middle = real(0.5) * (ways.x + ways.y);
        real found = valueAt(origin + middle * ray) - level;
        bool isPast = (found >= real(0)) == isEntering;
        ways = isPast ? vec2(ways.x, middle) : vec2(middle, ways.y);
        excess = isPast ? vec2(excess.x, found) : vec2(found, excess.y);
    }
    return mix(ways.x, ways.y, saturate(abs(excess.x) / max(abs(excess.x - excess.y), real(1e-20))));
}

FUNC Crossing crossingOf(vec3 origin, vec3 ray) {
    vec2 stretch = stretchOf(origin, ray);
    Crossing crossing;
    crossing.first = real(-1);
    crossing.wet = real(0);
    bool wasWet = false;
    real before = stretch.x;
    for (real way = stretch.x; before < stretch.y;) {
        vec2 stride = strideFrom(origin + way * ray, ray);
        bool isWet = stride.y >= level;
        if (isWet != wasWet) {
            real at = surfaceBetween(origin, ray, vec2(before, way), isWet);
            crossing.first = crossing.first < real(0) ? at : crossing.first;
            crossing.wet += (stretch.y - at) * real(isWet ? 1 : -1);
        }
        wasWet = isWet;
        before = way;
        way = min(way + stride.x, stretch.y);
    }
    return crossing;
}

FUNC vec2 bothIn(ivec3 cell) {
    return vec2(valueIn(cell), real(load(smoothValues, indexOf(cell))));
}

// Where the liquid is cut by the box, as behind glass, it is that of the face. Rows of particles leave slight ridges,
// which would show as bands, so the smoother field gives the normal wherever the two nearly agree.
FUNC vec3 normalAt(vec3 point) {
    vec3 side = point - real(0.5) * vec3(cells - 1);
    vec3 face = sign(side) * step(real(0.5) * vec3(cells) - real(2e-3), abs(side));
    vec3 sharp = vec3(real(0), real(0), real(1e-6));
    vec3 soft = sharp;
    for (int corner = 0; corner < 8; ++corner) {
        ivec3 cell = ivec3(floor(point)) + cornerOf(corner);
        vec2 alongX = bothIn(cell - ivec3(1, 0, 0)) - bothIn(cell + ivec3(1, 0, 0));
        vec2 alongY = bothIn(cell - ivec3(0, 1, 0)) - bothIn(cell + ivec3(0, 1, 0));
        vec2 alongZ = bothIn(cell - ivec3(0, 0, 1)) - bothIn(cell + ivec3(0, 0, 1));
        sharp += cornerWeight(point, cell) * vec3(alongX.x, alongY.x, alongZ.x);
        soft += cornerWeight(point, cell) * vec3(alongX.y, alongY.y, alongZ.y);
    }
    sharp = normalize(sharp);
    soft = normalize(soft);
    vec3 fall = mix(soft, sharp, smoothstep(real(0.1), real(0.5), distance(soft, sharp)));
    return normalize(face != vec3(real(0)) ? face : fall);
}
