// Among several ranks, a particle belongs to the slab where it begins the step. The others near that have copies.

PARAM(vec3, slabAxis);
PARAM(vec2, ownSpan);

PURE bool isInSpan(real place, vec2 span) {
    return place >= span.x && place < span.y;
}

FUNC bool isOwn(vec4 start) {
    return isInSpan(dot(vec3(start), slabAxis), ownSpan);
}
