// A square sheet of vertices over [-1, 1)^2, at height 0.5 sin(4 u + t) cos(4 v + t).

PARAM(int, side);
PARAM(real, phase);    // t, less its whole turns
PARAM(int, asNormals); // the surface's unit normals, instead of its points
OUTPUT(fvec4, vertices);

FUNC void run(int vertex) {
    vec2 at = real(2) * vec2(ivec2(vertex % side, vertex / side)) / real(side) - real(1);
    vec2 sines = sin(real(4) * at + phase);
    vec2 cosines = cos(real(4) * at + phase);
    vec3 normal = normalize(vec3(real(-2) * cosines.x * cosines.y, real(2) * sines.x * sines.y, real(1)));
    store(vertices, vertex, fvec4(vec4(asNormals != 0 ? normal : vec3(at, real(0.5) * sines.x * cosines.y), real(1))));
}
