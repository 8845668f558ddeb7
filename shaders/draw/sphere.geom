// A square that faces the eye for each sphere. GL promises no point larger than a pixel, so sprites would not do.
layout(points) in;
layout(triangle_strip, max_vertices = 4) out;

uniform float radius;
uniform float topSpeed;

in vec4 sphere[];
out vec2 corner;
flat out vec4 albedoAndDepth;

// Deep blue at rest, through cyan, to white; lightness rises all the way.
vec3 speedColor(float share) {
    vec3 slow = mix(vec3(0.01, 0.07, 0.42), vec3(0.03, 0.5, 0.85), smoothstep(0.0, 0.55, share));
    return mix(slow, vec3(0.95), smoothstep(0.45, 1.1, share));
}

void main() {
    if (sphere[0].w < 0.0) {
        return;
    }
    vec3 center = sphere[0].xyz;
    vec3 right = normalize(vec3(-center.z, 0.0, center.x));
    vec3 up = cross(right, normalize(center));
    vec3 albedo = speedColor(sphere[0].w / topSpeed);
    for (int vertex = 0; vertex < 4; ++vertex) {
        corner = 2.0 * vec2(vertex & 1, vertex >> 1) - 1.0;
        albedoAndDepth = vec4(albedo, center.z);
        gl_Position = projection * vec4(center + radius * (corner.x * right + corner.y * up), 1.0);
        EmitVertex();
    }
}
