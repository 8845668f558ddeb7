uniform float radius;

in vec2 corner;
flat in vec4 albedoAndDepth;
out vec4 color;

void main() {
    float squared = dot(corner, corner);
    if (squared > 1.0) {
        discard;
    }
    vec3 normal = vec3(corner, sqrt(1.0 - squared));
    float depth = albedoAndDepth.w + radius * normal.z;
    gl_FragDepth = 0.5 - 0.5 * (projection[2].z + projection[3].z / depth);
    color = shade(albedoAndDepth.rgb, normal, 0.12);
}
