// An element is a node.
#include "draw/nodes.glsl"
#include "draw/cases.glsl"

OUTPUT(int, vertexCounts);
OUTPUT(int, cornerCounts);

FUNC void run(int element) {
    int inside = caseOf(placeIn(nodeCounts(), element));
    int differs = inside ^ -(inside & 1);
    store(vertexCounts, element, ((differs >> 1) & 1) + ((differs >> 2) & 1) + ((differs >> 4) & 1));
    store(cornerCounts, element, load(cases, inside + 1) - load(cases, inside));
}
