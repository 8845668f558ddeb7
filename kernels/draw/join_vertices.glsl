// An element is a corner of a triangle, and gives its vertex. Seen from outside they run anticlockwise.
#include "draw/nodes.glsl"
#include "draw/cases.glsl"
#include "draw/starts.glsl"

INPUT(int, firstVertices);
OUTPUT(int, corners);

FUNC void run(int element) {
    int index = nodeHolding(element);
    ivec3 cube = placeIn(nodeCounts(), index);
    int inside = caseOf(cube);
    int entry = load(cases, inside) + element - load(starts, index);
    int edge = load(cases, entry);
    ivec3 node = cube + cornerOf(edge / 3);
    int first = load(firstVertices, node.x + nodeCounts().x * (node.y + nodeCounts().y * node.z));
    store(corners, element, first + edgesIn(cutEdgesOf(node) & ((1 << (edge % 3)) - 1)));
}
