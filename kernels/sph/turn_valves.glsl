// Books what emit.glsl has just done. An element is an emitter, and the last is the accounts.
#include "common/neighbors.glsl"
#include "common/clock.glsl"
#include "liquid/nozzles.glsl"

PARAM(int, slotCount);
LOOKUP(ivec4, clockState);
OUTPUT(ivec4, nextValves);

FUNC void run(int element) {
    ivec4 now = load(clockState, 0);
    ivec4 valve = load(valves, element);
    if (element == emitterCount) {
        int due = 0;
        for (int emitter = 0; emitter < emitterCount; ++emitter) {
            due += birthsDue(emitter, now);
        }
        int born = min(due, slotCount - slotsOfKeys(0, vacantKey()).y);
        valve += ivec4(born, due - born, 0, 0);
    } else if (lateness(element, now) >= 0) {
        int low = valve.x + nozzleEntry(element, intervalEntry);
        valve = ivec4(low & ((1 << lowTickBits) - 1), valve.y + (low >> lowTickBits), valve.z + 1, 0);
    }
    store(nextValves, element, valve);
}
