// Shrinks an image: a pixel is the mean of those that it covers.
uniform sampler2D picture;

in vec2 share;
out vec4 color;

void main() {
    ivec2 size = textureSize(picture, 0);
    vec2 reach = 0.5 * fwidth(share);
    ivec2 first = clamp(ivec2((share - reach) * vec2(size) + 0.5), ivec2(0), size - 1);
    ivec2 end = clamp(ivec2((share + reach) * vec2(size) + 0.5), first + 1, size);
    ivec2 stride = (end - first) / 64 + 1;
    vec4 sum = vec4(0.0);
    for (int y = first.y; y < end.y; y += stride.y) {
        for (int x = first.x; x < end.x; x += stride.x) {
            sum += vec4(texelFetch(picture, ivec2(x, y), 0).rgb, 1.0);
        }
    }
    color = sum / sum.a;
}
