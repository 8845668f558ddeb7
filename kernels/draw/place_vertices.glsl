// An element is a vertex. It gives its position and the speed there, or else its normal.
#include "draw/nodes.glsl"
#include "draw/starts.glsl"

PARAM(vec3, pitch);
PARAM(vec3, zeroAt); // the origin, among the cells
PARAM(int, asNormals);
INPUT(float, speeds);
OUTPUT(fvec4, vertices);

FUNC vec3 fallAt(ivec3 node) {
    return vec3(excessAt(node - cornerOf(1)) - excessAt(node + cornerOf(1)),
                excessAt(node - cornerOf(2)) - excessAt(node + cornerOf(2)),
                excessAt(node - cornerOf(4)) - excessAt(node + cornerOf(4))) /
           pitch;
}

FUNC void run(int element) {
    int index = nodeHolding(element);
    ivec3 low = placeIn(nodeCounts(), index);
    int edges = cutEdgesOf(low);
    for (int skipped = element - load(starts, index); skipped > 0; --skipped) {
        edges &= edges - 1;
    }
    ivec3 high = low + cornerOf(edges & -edges);
    real share = excessAt(low) / (excessAt(low) - excessAt(high));
    bool rises = excessAt(high) > real(0);
    vec3 position = pitch * (mix(vec3(low), vec3(high), share) - real(1) - zeroAt);
    real speed = abs(real(load(speeds, indexOf((rises ? high : low) - 1))));
    // Where the field is level on both sides, the edge itself tells the way out.
    vec3 normal = mix(fallAt(low), fallAt(high), share) + real(rises ? -1e-12 : 1e-12) * vec3(high - low);
    store(vertices, element, fvec4(asNormals != 0 ? vec4(normalize(normal), real(0)) : vec4(position, speed)));
}
