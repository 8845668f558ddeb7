// Looks through a field, or at a slice of it. A pixel holds the value's share of the range in red and the light in
// green, both times the opacity in alpha.

PARAM(ivec3, cells);
PARAM(int, width);
PARAM(vec3, eye); // in cells, with the first one's centre at zero
PARAM(vec3, firstRay);
PARAM(vec3, rayPerColumn);
PARAM(vec3, rayPerRow);
PARAM(vec4, slice); // its plane, or zero
PARAM(real, perValue);
PARAM(real, extinction); // in a cell at the top of the range
INPUT(float, values);    // negative in a solid
IMAGE(pixels);

FUNC real valueIn(ivec3 cell) {
    ivec3 within = clamp(cell, ivec3(0), cells - 1);
    return real(load(values, within.x + cells.x * (within.y + cells.y * within.z)));
}

FUNC real nearestTo(vec3 point) {
    return valueIn(ivec3(point + real(0.5)));
}

FUNC real shareAt(vec3 point) {
    ivec3 first = ivec3(floor(point));
    vec3 part = point - vec3(first);
    vec4 rows = mix(vec4(valueIn(first), valueIn(first + ivec3(0, 1, 0)), valueIn(first + ivec3(0, 0, 1)),
                         valueIn(first + ivec3(0, 1, 1))),
                    vec4(valueIn(first + ivec3(1, 0, 0)), valueIn(first + ivec3(1, 1, 0)),
                         valueIn(first + ivec3(1, 0, 1)), valueIn(first + 1)),
                    part.x);
    return saturate(perValue * mix(mix(rows.x, rows.y, part.y), mix(rows.z, rows.w, part.y), part.z));
}

// What is left of a lamp's light, from above and to one side.
FUNC real lightAt(vec3 point) {
    vec3 stride = real(0.2) / extinction * vec3(real(-0.4), real(-0.3), real(0.87));
    real depth = shareAt(point + stride) + real(2) * shareAt(point + real(3) * stride);
    return real(0.25) + real(0.75) * exp(real(-0.8) * depth);
}

// The value, the light and the opacity along a stretch of a ray.
FUNC vec3 lookThrough(vec3 ray, vec2 stretch) {
    vec3 sum = vec3(real(0));
    for (int taken = 0; stretch.x + real(taken) + real(0.5) < stretch.y && sum.z < real(0.995); ++taken) {
        vec3 point = eye + (stretch.x + real(taken) + real(0.5)) * ray;
        if (nearestTo(point) < real(0)) {
            break;
        }
        real share = shareAt(point);
        if (share > real(1e-3)) {
            sum += (real(1) - sum.z) * (real(1) - exp(-extinction * share)) * vec3(share, lightAt(point), real(1));
        }
    }
    return sum;
}

FUNC vec3 lookAtSlice(vec3 ray, vec2 stretch) {
    real end = (slice.w - dot(vec3(slice), eye)) / dot(vec3(slice), ray);
    bool isSeen = end > stretch.x && end < stretch.y;
    for (int taken = 0; isSeen && cells.y > 1 && end - real(taken) > stretch.x; ++taken) {
        isSeen = nearestTo(eye + (end - real(taken)) * ray) >= real(0);
    }
    return isSeen ? vec3(shareAt(eye + end * ray), real(1), real(1)) : vec3(real(0));
}

FUNC void run(int element) {
    int row = element / width;
    vec3 ray = normalize(firstRay + real(element - row * width) * rayPerColumn + real(row) * rayPerRow);
    vec3 pace = (real(2) * step(vec3(real(0)), ray) - real(1)) / max(abs(ray), real(1e-9));
    vec3 low = (real(-0.5) - eye) * pace;
    vec3 high = (vec3(cells) - real(0.5) - eye) * pace;
    vec3 entries = min(low, high);
    vec3 exits = max(low, high);
    vec2 stretch = vec2(max(max(entries.x, entries.y), max(entries.z, real(0))), min(min(exits.x, exits.y), exits.z));
    vec3 seen = slice == vec4(real(0)) ? lookThrough(ray, stretch) : lookAtSlice(ray, stretch);
    ivec3 bytes = ivec3(real(255) * seen + real(0.5));
    store(pixels, element, bytes.x | (bytes.y << 8) | (bytes.z << 24));
}
