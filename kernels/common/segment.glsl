// Where a segment first meets a wall, as a share of its length. One that only touches a wall meets it, so nothing slips
// between two triangles or along a plate. Needs solids.glsl.

CONSTANT real missed = real(2);

// Each tangent plane lies before a convex shape, so Newton's method never steps into it.
PURE real hitOnConvex(Shape shape, vec3 a, vec3 b, real tolerance) {
    real share = real(0);
    for (int attempt = 0; attempt < 12; ++attempt) {
        vec4 plane = nearestPlane(shape, mix(a, b, share));
        real approach = dot(vec3(plane), a - b);
        if (plane.w < tolerance) {
            return share;
        }
        if (approach * (real(1) - share) + tolerance <= plane.w) {
            return missed;
        }
        share = min(share + plane.w / approach, real(1));
    }
    return share;
}

PURE real hitOnTriangle(vec3 first, vec3 second, vec3 third, vec3 a, vec3 b, real tolerance) {
    vec3 normal = cross(second - first, third - first);
    real approach = dot(normal, a - b);
    real share = approach == real(0) ? real(0) : saturate(dot(normal, a - first) / approach);
    vec3 point = mix(a, b, share);
    return isInSight(tolerance, point - nearestOnTriangle(first, second, third, point)) ? share : missed;
}

FUNC real hitOnMesh(Shape mesh, vec3 a, vec3 b, real tolerance) {
    int links = meshEntry(mesh, firstLinkEntry);
    int boxes = meshEntry(mesh, firstBoxEntry);
    int nodeCount = meshEntry(mesh, nodeCountEntry);
    real share = missed;
    for (int node = 0; node < nodeCount;) {
        if (any(lessThan(max(a, b) + tolerance, vec3(load(meshData, boxes + 2 * node)))) ||
            any(greaterThan(min(a, b) - tolerance, vec3(load(meshData, boxes + 2 * node + 1))))) {
            node = load(meshIndex, links + 3 * node);
            continue;
        }
        int corner = meshEntry(mesh, firstTriangleEntry) + 3 * load(meshIndex, links + 3 * node + 1);
        for (int left = load(meshIndex, links + 3 * node + 2); left > 0; --left, corner += 3) {
            share = min(share, hitOnTriangle(vec3(load(meshData, corner)), vec3(load(meshData, corner + 1)),
                                             vec3(load(meshData, corner + 2)), a, b, tolerance));
        }
        ++node;
    }
    return share;
}

BULKY real hitOnWall(int wall, vec3 a, vec3 b, real tolerance) {
    vec3 from = towardShape(wall, a);
    vec3 to = towardShape(wall, b);
    return isMesh(wall) ? hitOnMesh(wallShape(wall), from, to, tolerance)
                        : hitOnConvex(wallShape(wall), from, to, tolerance);
}
