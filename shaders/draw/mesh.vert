layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;

out vec3 place;
out vec3 facing;

void main() {
    place = position;
    facing = normal;
    gl_Position = projection * view * vec4(position, 1.0);
}
