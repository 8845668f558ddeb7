// Brings the bodies to the end of the step that the clock has just taken, with their velocities for the next. An
// element is one row of a body's state.
#include "common/body.glsl"
#include "common/clock.glsl"
#include "common/features.glsl"
#include "common/frame.glsl"
#include "bodies/table.glsl"

PARAM(real, secondsPerTick);
PARAM(int, wallCount);
PARAM(real, loadShare); // For how many such steps the fluid and gravity act in this one.
// A ring like frameSamples for each driven body: its state, with the mean velocities up to the next sample.
LOOKUP(vec4, drivenSamples);
// The fluid's loads. Their last components are the mass of fluid that the body stands for in its neighbours' sums, and
// that mass's second moment.
INPUT(vec4, fluidForces);
INPUT(vec4, fluidMoments);
INPUT(vec4, contactForces);
INPUT(vec4, contactMoments);
OUTPUT(vec4, nextStates);

// A body that is lighter than this many times that mass would rattle. It moves as if it were as heavy, but keeps its
// weight.
CONSTANT real leastInertia = real(2.5);

FUNC vec4 drivenRow(int driven, int row) {
    int ticks = load(clockState, 0).x;
    int before = ticks / longestStepTicks;
    vec4 first = load(drivenSamples, stateRows * (driven * frameRingSize + before % frameRingSize) + row);
    vec4 second = load(drivenSamples, stateRows * (driven * frameRingSize + (before + 1) % frameRingSize) + row);
    real share = real(ticks % longestStepTicks) / real(longestStepTicks);
    return row == 1 ? normalize(mix(first, dot(first, second) < real(0) ? -second : second, share))
                    : mix(first, second, share);
}

FUNC void addContacts(int body, INOUT(vec3) force, INOUT(vec3) moment) {
    for (int element = body * wallCount; element < (body + 1) * wallCount; ++element) {
        force += vec3(load(contactForces, element));
        moment += vec3(load(contactMoments, element));
    }
    for (int other = 0; other < freeBodies; ++other) {
        vec3 onOther = vec3(load(contactForces, other * wallCount + bodyWall(body)));
        force -= onOther;
        moment -= vec3(load(contactMoments, other * wallCount + bodyWall(body))) +
                  cross(bodyCenter(other) - bodyCenter(body), onOther);
    }
}

// Euler's equations, in the tank's frame.
FUNC vec3 spinRate(int body, vec3 spin, vec3 moment, real heaviness) {
    vec3 turning = has(movingTank) ? frameQuantity(1) : vec3(real(0));
    vec3 rate = timesTensor(body, inverseInertiaRow,
                            moment - cross(spin + turning, timesTensor(body, inertiaRow, spin + turning))) /
                heaviness;
    return has(movingTank) ? rate - frameQuantity(2) - cross(turning, spin) : rate;
}

FUNC vec4 freeRow(int body, int row, real dt) {
    vec4 center = load(bodyStates, stateRows * body);
    vec4 velocity = load(bodyStates, stateRows * body + 2);
    vec4 spin = load(bodyStates, stateRows * body + 3);
    vec3 owed = dt * vec3(velocity) + vec3(center.w, velocity.w, spin.w);
    vec3 moved = asRounded(vec3(center) + owed);
    owed -= asRounded(moved - vec3(center));
    if (row == 0) {
        return vec4(moved, owed.x);
    }
    if (row == 1) {
        vec4 turn = bodyTurn(body);
        return normalize(turn +
                         real(0.5) * dt *
                             vec4(turn.w * vec3(spin) + cross(vec3(spin), vec3(turn)), -dot(vec3(spin), vec3(turn))));
    }
    vec3 force =
        loadShare * (vec3(load(fluidForces, body)) + bodyMass(body) * apparentGravity(vec3(center), vec3(velocity)));
    vec3 moment = loadShare * vec3(load(fluidMoments, body));
    addContacts(body, force, moment);
    if (row == 2) {
        return vec4(vec3(velocity) + dt * force / max(bodyMass(body), leastInertia * load(fluidForces, body).w),
                    owed.y);
    }
    real heaviness = max(real(1), leastInertia * load(fluidMoments, body).w / load(bodyTable, tableRows * body).w);
    return vec4(vec3(spin) + dt * spinRate(body, vec3(spin), moment, heaviness), owed.z);
}

FUNC void run(int element) {
    int body = element / stateRows;
    ivec4 state = load(clockState, 0);
    real dt = nextStepTicks(state) > 0 ? real(lastStepTicks(state)) * secondsPerTick : real(0);
    store(nextStates, element,
          body < freeBodies ? freeRow(body, element % stateRows, dt)
                            : drivenRow(body - freeBodies, element % stateRows));
}
