layout(location = 0) in vec4 point; // as for sphere.vert

uniform sampler2D solidDepths;
uniform float radius;

out vec4 sphere;

// A drop that touches a thin wall would poke through it, so its centre decides whether any of it shows.
void main() {
    vec4 center = view * vec4(point.xyz, 1.0);
    vec4 clip = projection * center;
    float depth = textureLod(solidDepths, 0.5 + 0.5 * clip.xy / clip.w, 0.0).r;
    float solid = -projection[3].z / (2.0 * depth - 1.0 + projection[2].z);
    sphere = vec4(center.xyz, center.z < solid + 2.0 * radius ? -1.0 : point.w);
}
