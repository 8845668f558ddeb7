// The clock is one ivec4: the time in ticks (x the low 30 bits, y the rest), the steps taken, and two step lengths in
// ticks (w: the next in the low 16 bits, the last above them). A next step of zero means that the run has blown up.

CONSTANT int longestStepTicks = 4096;
CONSTANT int lowTickBits = 30;

PURE int nextStepTicks(ivec4 state) {
    return state.w & 0xffff;
}

PURE int lastStepTicks(ivec4 state) {
    return state.w >> 16;
}

// The clock after its next step, with the length of the step after that.
PURE ivec4 tickClock(ivec4 state, int comingTicks) {
    int taken = nextStepTicks(state);
    if (taken == 0) {
        return state;
    }
    int low = state.x + taken;
    return ivec4(low & ((1 << lowTickBits) - 1), state.y + (low >> lowTickBits), state.z + 1,
                 comingTicks | (taken << 16));
}
