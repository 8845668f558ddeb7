// The Laplacian of the velocity on a face. Nothing pulls across the surface, and a wall is taken to lie on the faces
// that it closes. Needs shares.glsl.

// Toward one of six directions: the part of the liquid or the domain's face, and that of a solid.
FUNC vec2 pullFrom(ivec3 node, int component, int direction) {
    int axis = direction / 2;
    ivec3 next = node + (2 * (direction & 1) - 1) * unit(axis);
    ivec3 between = axis == component ? next : node + (direction & 1) * unit(axis);
    real own = along(vec3(load(gathered, nodeIndex(node))), component);
    real nearness = axis == component ? real(1) : real(2);
    int border = borderOf(between, axis);
    int cut = cutAt(between);
    real closure = closureOf(cut, axis);
    vec2 pull = vec2(real(0));
    if (border < openKind) {
        pull.x = border == noSlipKind || axis == component ? -nearness * own : real(0);
    } else if (isWet(next, component)) {
        pull.x = (real(1) - closure) * (along(vec3(load(gathered, nodeIndex(next))), component) - own);
    }
    if (border >= openKind && closure > real(0) && (axis == component || isNoSlip(wallOf(cut)))) {
        pull.y = closure * nearness * (wallSpeedAt(node, component, cut) - own);
    }
    return countAlong(cells, axis) > 1 ? pull / along(pitch * pitch, axis) : vec2(real(0));
}
