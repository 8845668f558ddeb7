layout(location = 0) in vec4 position; // and the speed
layout(location = 1) in vec4 normal;

uniform float topSpeed;

out vec3 facing;
out vec3 albedo;

void main() {
    facing = mat3(view) * normal.xyz;
    albedo = colorMap(position.w / topSpeed);
    gl_Position = projection * view * vec4(position.xyz, 1.0);
}
