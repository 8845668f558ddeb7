layout(location = 0) in vec4 point; // position, and speed; negative to skip it

out vec4 sphere;

void main() {
    sphere = vec4((view * vec4(point.xyz, 1.0)).xyz, point.w);
}
