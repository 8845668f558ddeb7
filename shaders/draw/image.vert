// One triangle that covers the viewport.
out vec2 share; // of the image's width and height

void main() {
    share = vec2(2 * (gl_VertexID & 1), gl_VertexID & 2);
    gl_Position = vec4(2.0 * share - 1.0, 0.0, 1.0);
}
