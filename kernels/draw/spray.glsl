// Keeps the particles that are too few to make a surface.
#include "draw/box.glsl"
#include "draw/field.glsl"
#include "draw/placed.glsl"

PARAM(real, level);
OUTPUT(fvec4, drops);

FUNC void run(int element) {
    fvec4 point = load(points, element);
    bool isCovered = isAmongCells(point) && valueAt(placeOf(point)) > real(0.8) * level;
    store(drops, element, isCovered ? fvec4(vec4(real(-1))) : point);
}
