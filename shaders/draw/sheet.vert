layout(location = 0) in vec4 position;
layout(location = 1) in vec4 normal;

out vec3 place;
out vec3 facing;

void main() {
    place = position.xyz;
    facing = normal.xyz;
    gl_Position = projection * view * vec4(position.xyz, 1.0);
}
