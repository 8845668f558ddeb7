// What does not change about each body. The free ones come first, then the driven ones. Needs body.glsl.

// For each body: (mass, radius, its wall, half the trace of its inertia), (its first contact point, their count, 0, 0),
// three rows of inertia and three of its inverse. Then the points, on its surface.
LOOKUP(vec4, bodyTable);
PARAM(int, freeBodies);

CONSTANT int tableRows = 8;
CONSTANT int inertiaRow = 2;
CONSTANT int inverseInertiaRow = 5;

FUNC real bodyMass(int body) {
    return load(bodyTable, tableRows * body).x;
}

FUNC real bodyRadius(int body) {
    return load(bodyTable, tableRows * body).y;
}

FUNC int bodyWall(int body) {
    return int(load(bodyTable, tableRows * body).z);
}

// The inertia or its inverse, as the body is turned, times a vector.
FUNC vec3 timesTensor(int body, int row, vec3 vector) {
    vec3 own = turnedBack(bodyTurn(body), vector);
    int first = tableRows * body + row;
    return turned(bodyTurn(body), own.x * vec3(load(bodyTable, first)) + own.y * vec3(load(bodyTable, first + 1)) +
                                      own.z * vec3(load(bodyTable, first + 2)));
}
