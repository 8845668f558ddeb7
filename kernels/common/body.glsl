// The solids that move or are weighed. A body's shape is given from its centre of mass, before any turn.

// Four each: the centre, the turn, the velocity and the angular velocity. The last components of the three vectors are
// what rounding has withheld from the centre.
LOOKUP(vec4, bodyStates);

CONSTANT int stateRows = 4;

// By a unit quaternion, whose last component is the scalar.
PURE vec3 turned(vec4 turn, vec3 vector) {
    return vector + real(2) * cross(vec3(turn), cross(vec3(turn), vector) + turn.w * vector);
}

PURE vec3 turnedBack(vec4 turn, vec3 vector) {
    return turned(vec4(-vec3(turn), turn.w), vector);
}

FUNC vec3 bodyCenter(int body) {
    return vec3(load(bodyStates, stateRows * body));
}

FUNC vec4 bodyTurn(int body) {
    return load(bodyStates, stateRows * body + 1);
}

FUNC vec3 bodyVelocity(int body, vec3 point) {
    return vec3(load(bodyStates, stateRows * body + 2)) +
           cross(vec3(load(bodyStates, stateRows * body + 3)), point - bodyCenter(body));
}
