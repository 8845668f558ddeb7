in float across;
in vec3 albedo;
out vec4 color;

void main() {
    color = vec4(albedo * (1.0 - 0.6 * across * across), 1.0);
}
