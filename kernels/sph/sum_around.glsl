// Sums over the particles that one sees straight, across periodic faces too. Needs surface_terms.glsl, and a function
// termOf(slot, other, offset, share), where the share is that of the kernel which the other fills.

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
                    Share share = uniformShare(real(0));
                    addVolume(share, other.w, vec3(other) - point, vec3(other) - point);
                    sum += termOf(slot, j, vec3(other) - point, share);
                }
            }
        }
    }
    return sum;
}
