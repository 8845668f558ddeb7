in vec2 corner;
flat in vec4 albedoAndDepth;
flat in float dimming;
out vec4 color;

void main() {
    float falloff = max(1.0 - dot(corner, corner), 0.0);
    color = vec4(0.5 * dimming * falloff * falloff * albedoAndDepth.rgb, 0.0);
}
