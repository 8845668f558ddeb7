// Where each node's vertices, or its triangles' corners, start among all. Needs nodes.glsl.
INPUT(int, starts);

FUNC int nodeHolding(int piece) {
    int node = 0;
    for (int end = nodeCounts().x * nodeCounts().y * nodeCounts().z; end - node > 1;) {
        int middle = node + (end - node) / 2;
        bool isBefore = load(starts, middle) > piece;
        node = isBefore ? node : middle;
        end = isBefore ? middle : end;
    }
    return node;
}
