// A number for each cell of the box. Needs box.glsl.

INPUT(float, values);

FUNC real valueIn(ivec3 cell) {
    return real(load(values, indexOf(cell)));
}

FUNC real valueAt(vec3 point) {
    ivec3 first = ivec3(floor(point));
    vec3 part = point - vec3(first);
    vec4 rows = mix(vec4(valueIn(first), valueIn(first + ivec3(0, 1, 0)), valueIn(first + ivec3(0, 0, 1)),
                         valueIn(first + ivec3(0, 1, 1))),
                    vec4(valueIn(first + ivec3(1, 0, 0)), valueIn(first + ivec3(1, 1, 0)),
                         valueIn(first + ivec3(1, 0, 1)), valueIn(first + 1)),
                    part.x);
    return mix(mix(rows.x, rows.y, part.y), mix(rows.z, rows.w, part.y), part.z);
}
