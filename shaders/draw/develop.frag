// From linear light to a picture. Filtering takes the mean of the four samples in a pixel.
uniform sampler2D canvas;
uniform float grain; // in levels; it hides the bands of a sky

in vec2 share;
out vec4 color;

void main() {
    const float knee = 0.7; // Highlights roll off above it.
    vec3 light = max(textureLod(canvas, share, 0.0).rgb, 0.0);
    vec3 excess = max(light - knee, 0.0) / (1.0 - knee);
    float noise = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    color = vec4(encoded(min(light, knee) + (1.0 - knee) * (1.0 - exp(-excess))) + grain * noise / 255.0, 1.0);
}
