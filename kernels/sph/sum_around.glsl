// Sums over the particles that one sees straight, across periodic faces too. Needs surface_terms.glsl, and
// a function termOf(Sighting).

FUNC vec4 sumAround(int slot) {
    vec4 sum = vec4(real(0));
    for (int image = 0; image < imageCount; ++image) {
        vec4 at = imageOf(vec3(load(places, slot)), image, wallReach);
        if (at.w == real(0)) {
            continue;
        }
        vec3 point = vec3(at);
        Room room;
        findRoom(point, faceCount, room);
        ivec4 block = columnsNear(point, point, wallReach);
        for (int column = 0; column < block.w; ++column) {
            ivec2 slots = runInBlock(point, point, wallReach, block, column);
            for (int j = slots.x; j < slots.y; ++j) {
                vec4 other = load(places, j);
                if (isInSight(wallReach, vec3(other) - point) && wayBetween(room, point, vec3(other)).w == real(0)) {
                    Sighting seen;
                    seen.slot = slot;
                    seen.other = j;
                    seen.offset = vec3(other) - point;
                    seen.share = uniformShare(real(0));
                    addVolume(seen.share, other.w, seen.offset, seen.offset);
                    sum += termOf(seen);
                }
            }
        }
    }
    return sum;
}
