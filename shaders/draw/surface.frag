in vec3 facing;
in vec3 albedo;
out vec4 color;

void main() {
    color = shade(albedo, normalize(facing), 0.15);
}
