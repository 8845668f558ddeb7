// A drop is clear in the middle, mirrors the sky at its rim, and glints.
in vec2 corner;
flat in float dimming;
out vec4 color;

void main() {
    float squared = dot(corner, corner);
    vec2 offGlint = corner - vec2(-0.2, 0.36);
    float glint = exp(-14.0 * dot(offGlint, offGlint));
    float cover = (0.22 + 0.45 * squared + 0.6 * glint) * (1.0 - smoothstep(0.6, 1.0, squared));
    color = vec4(mix(vec3(0.62, 0.8, 0.98), vec3(1.6), glint), dimming * cover);
}
