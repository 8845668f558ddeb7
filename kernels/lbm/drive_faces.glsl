// Brings the table of the faces up to date. An element is one of its values; the given velocities come first.
#include "lbm/lattice.glsl"
#include "lbm/read.glsl"
#include "lbm/faces.glsl"

PARAM(int, givenCount);
PARAM(real, blend);
PARAM(vec3, yielding); // how far an open face across each axis goes toward a pressure of zero
LOOKUP(vec4, earlier);
LOOKUP(vec4, later);
UPDATE(vec4, values);

// At that pressure the wave that comes in equals the one that goes out (Poinsot and Lele 1992).
FUNC real waveAt(int element, real wave) {
    for (int face = 0; face < 6; ++face) {
        int axis = face / 2;
        bool isHigh = (face & 1) == 1;
        ivec3 size = sizeOfFace(axis);
        int start = countAlong(isHigh ? highStarts : lowStarts, axis);
        if (start >= givenCount && element >= start && element - start < size.x * size.y * size.z) {
            ivec3 cell = placeIn(size, element - start) + (isHigh ? wholeCells() - size : ivec3(0));
            // A layer that a slab lacks stands in for it, to no one's harm.
            cell.z = min((cell.z - unheld.x + wholeCells().z) % wholeCells().z, cells.z - 1);
            Moments moments = unpacked(storedAt(indexIn(cells, cell)));
            real leaving = soundSpeed * moments.density + real(isHigh ? 1 : -1) * along(moments.velocity, axis);
            wave = mix(wave, leaving / perSpeed, along(yielding, axis));
        }
    }
    return wave;
}

FUNC void run(int element) {
    if (element < givenCount) {
        store(values, element, mix(load(earlier, element), load(later, element), blend));
    } else {
        store(values, element, vec4(waveAt(element, load(values, element).x), vec3(real(0))));
    }
}
