// Three lines, top first: the name, the colour map and its ends.
uniform sampler2D ink;

in vec2 share;
out vec4 color;

void main() {
    bool isBar = abs(share.y - 0.49) < 0.11;
    float written = textureLod(ink, vec2(share.x, 1.0 - share.y), 0.0).r;
    color = isBar ? vec4(encoded(colorMap(share.x)), 1.0) : vec4(vec3(0.85), written);
}
