uniform float height; // from the lowest point to the highest
uniform float isLit;  // Points and lines have no normals.

in vec3 place;
in vec3 facing;
out vec4 color;

void main() {
    float share = place.z / height + 0.5;
    if (isLit == 0.0) {
        color = vec4(colorMap(0.25 + 0.75 * share), 1.0);
        return;
    }
    vec3 normal = normalize(mat3(view) * facing);
    color = shade(colorMap(share), gl_FrontFacing ? normal : -normal, 0.15);
}
