// Colours what kernels/draw/march.glsl has seen.
uniform sampler2D picture;
uniform float greyness;

in vec2 share;
out vec4 color;

void main() {
    vec4 seen = texture(picture, share);
    vec2 mean = seen.rg / max(seen.a, 1e-3);
    color = vec4(mean.y * mix(colorMap(mean.x), vec3(0.9), greyness), seen.a);
}
