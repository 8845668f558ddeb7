uniform vec3 albedo;
uniform vec3 gridOrigin;
uniform float gridPitch; // zero for no grid

in vec3 place;
in vec3 facing;
out vec4 color;

// 1 on a grid line and 0 between them, for a face that is square to an axis.
float gridLine() {
    vec3 cells = (place - gridOrigin) / gridPitch;
    vec3 pixels = abs(fract(cells - 0.5) - 0.5) / max(fwidth(cells), 1e-6) + 1e9 * abs(facing);
    return 1.0 - min(min(min(pixels.x, pixels.y), pixels.z) / 1.5, 1.0);
}

void main() {
    vec3 normal = normalize(mat3(view) * facing);
    normal = faceforward(normal, (view * vec4(place, 1.0)).xyz, normal); // a plate is lit on either side
    color = shade(albedo * (gridPitch > 0.0 ? 1.0 + 0.8 * gridLine() : 1.0), normal, 0.0);
}
