// A square that faces the eye for each sphere. GL promises no point larger than a pixel, so sprites would not do.
layout(points) in;
layout(triangle_strip, max_vertices = 4) out;

uniform float radius;
uniform float leastAngle; // A point that would look smaller is drawn at this, and dimmer.
uniform float topSpeed;

in vec4 sphere[];
out vec2 corner;
flat out vec4 albedoAndDepth;
flat out float dimming;

void main() {
    if (sphere[0].w < 0.0) {
        return;
    }
    vec3 center = sphere[0].xyz;
    vec3 right = normalize(vec3(-center.z, 0.0, center.x));
    vec3 up = cross(right, normalize(center));
    float drawn = max(radius, -center.z * leastAngle);
    vec3 albedo = colorMap(sphere[0].w / topSpeed);
    for (int vertex = 0; vertex < 4; ++vertex) {
        corner = 2.0 * vec2(vertex & 1, vertex >> 1) - 1.0;
        albedoAndDepth = vec4(albedo, center.z);
        dimming = radius * radius / (drawn * drawn);
        gl_Position = projection * vec4(center + drawn * (corner.x * right + corner.y * up), 1.0);
        EmitVertex();
    }
}
