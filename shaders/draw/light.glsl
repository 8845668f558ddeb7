// Put before every drawing shader. Lighting is in linear light and in the camera's frame.

uniform mat4 view;
uniform mat4 projection;

// A sky from above and a lamp over the viewer's shoulder; the result is encoded for display.
vec4 shade(vec3 albedo, vec3 normal, float gloss) {
    const vec3 lamp = vec3(-0.36, 0.66, 0.66);
    const vec3 halfway = vec3(-0.198, 0.362, 0.911);
    float sky = 0.3 + 0.2 * dot(normal, view[2].xyz);
    float highlight = max(dot(normal, halfway), 0.0);
    highlight *= highlight;
    highlight *= highlight;
    highlight *= highlight;
    vec3 light = albedo * (sky + 0.65 * max(dot(normal, lamp), 0.0)) + gloss * highlight * highlight * highlight;
    return vec4(sqrt(light), 1.0); // gamma 2, close to sRGB's curve and much cheaper in software
}

// Deep blue at 0, through cyan, to white; lightness rises all the way.
vec3 colorMap(float share) {
    vec3 slow = mix(vec3(0.01, 0.07, 0.42), vec3(0.03, 0.5, 0.85), smoothstep(0.0, 0.55, share));
    return mix(slow, vec3(0.95), smoothstep(0.45, 1.1, share));
}
