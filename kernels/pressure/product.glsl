// The matrix times a field. Needs unknowns.glsl, and a function valueAt(quad) that gives the field.

FUNC vec4 productAt(ivec3 quad, vec4 own, vec4 inverse) {
    if (inverse == vec4(real(0))) {
        return inverse;
    }
    ivec3 before = quadsBefore(quad);
    ivec3 after = quadsAfter(quad);
    Rows rows = rowsAt(quad);
    vec4 sum = rows.anchor * own +
               rows.weights.left * (own - leftOf(quad, own, valueAt(ivec3(before.x, quad.y, quad.z)))) +
               rows.weights.right * (own - rightOf(quad, own, valueAt(ivec3(after.x, quad.y, quad.z)))) +
               rows.weights.front * (own - valueAt(ivec3(quad.x, before.y, quad.z))) +
               rows.weights.back * (own - valueAt(ivec3(quad.x, after.y, quad.z))) +
               rows.weights.below * (own - valueAt(ivec3(quad.x, quad.y, before.z))) +
               rows.weights.above * (own - valueAt(ivec3(quad.x, quad.y, after.z)));
    return sum * unknownsOf(inverse);
}
