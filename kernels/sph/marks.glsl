// What disown.glsl says of a slot, as bits of a mark; and how a particle travels.

CONSTANT int markBits = 4; // wanted by the lower neighbour, and by the higher; the rank's own; in use in this step
CONSTANT int slotsPerRun = 32;
CONSTANT int rowsPerParticle = 5; // place, motion, rate, carry, and the two halves of its id
