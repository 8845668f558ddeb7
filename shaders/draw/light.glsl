// Put before every drawing shader. Lighting is in linear light and in the camera's frame.

uniform mat4 view;
uniform mat4 projection;
uniform float palette; // as in Palette

// A sky from above and a lamp over the viewer's shoulder.
vec4 shade(vec3 albedo, vec3 normal, float gloss) {
    const vec3 lamp = vec3(-0.36, 0.66, 0.66);
    const vec3 halfway = vec3(-0.198, 0.362, 0.911);
    float sky = 0.3 + 0.2 * dot(normal, view[2].xyz);
    float highlight = max(dot(normal, halfway), 0.0);
    highlight *= highlight;
    highlight *= highlight;
    highlight *= highlight;
    vec3 light = albedo * (sky + 0.65 * max(dot(normal, lamp), 0.0)) + gloss * highlight * highlight * highlight;
    return vec4(light, 1.0);
}

// To sRGB.
vec3 encoded(vec3 light) {
    return mix(1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, 12.92 * light, lessThan(light, vec3(0.0031308)));
}

// From 0 to 1 the lightness in Ottosson's (2020) Oklab rises evenly, while the hue turns: from blue through cyan to
// white; from violet through red to yellow; or from violet through green to yellow.
vec3 colorMap(float share) {
    share = clamp(share, 0.0, 1.0);
    vec3 low = palette == 0.0 ? vec3(0.36, 0.14, 4.6) : vec3(0.3, 0.11, 5.2); // lightness, chroma and hue
    vec3 high = palette == 0.0 ? vec3(0.97, 0.01, 3.5) : vec3(0.95, 0.12, palette == 1.0 ? 8.05 : 1.85);
    vec3 polar = mix(low, high, share) + vec3(0.0, (palette == 2.0 ? 0.0 : 0.26) * share * (1.0 - share), 0.0);
    vec2 tint = polar.y * vec2(cos(polar.z), sin(polar.z));
    vec3 cones = polar.x + tint.x * vec3(0.39634, -0.10556, -0.08948) + tint.y * vec3(0.2158, -0.06385, -1.29149);
    const mat3 toLight = mat3(4.07674, -1.26844, -0.0042, -3.30771, 2.60976, -0.70342, 0.23097, -0.34132, 1.70761);
    return clamp(toLight * (cones * cones * cones), 0.0, 1.0);
}
