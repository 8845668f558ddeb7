// A velocity for each cell of the box. Needs box.glsl.

PARAM(vec3, pitch);
INPUT(fvec4, flows);

FUNC vec3 velocityIn(ivec3 cell) {
    return vec3(load(flows, indexOf(cell)));
}
