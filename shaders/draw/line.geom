// A ribbon that faces the eye for each piece of a line. GL promises no line wider than a pixel.
layout(lines) in;
layout(triangle_strip, max_vertices = 4) out;

uniform float radius;
uniform float topSpeed;

in vec4 sphere[];
out float across;
out vec3 albedo;

void main() {
    vec3 along = sphere[1].xyz - sphere[0].xyz;
    if (min(sphere[0].w, sphere[1].w) < 0.0 || along == vec3(0.0)) {
        return;
    }
    vec3 side = radius * normalize(cross(along, sphere[0].xyz));
    for (int vertex = 0; vertex < 4; ++vertex) {
        vec4 end = vertex < 2 ? sphere[0] : sphere[1];
        across = float(2 * (vertex & 1) - 1);
        albedo = colorMap(end.w / topSpeed);
        gl_Position = projection * vec4(end.xyz + across * side, 1.0);
        EmitVertex();
    }
}
