// Shades what kernels/draw/look_at_water.glsl has seen, before the solids, a floor and a sky. Light is linear, and
// places are from the domain's centre.
uniform samplerBuffer sights;
uniform sampler2D solids;
uniform sampler2D solidDepths;
uniform sampler2D shadows; // the solids' depths from the sun, over the same floor as floorLight
uniform sampler2D floorLight;
uniform vec3 sightSize; // x and y
uniform mat4 fromClip;
uniform vec3 eye;
uniform vec3 halfSize;
uniform vec3 lightMap; // its width and length, about the middle
uniform vec3 sunlight;
uniform float absorption; // of red, in a metre
uniform float tile;
uniform float spacing; // of the particles

in vec2 share;
out vec4 color;

const vec3 absorbed = vec3(1.0, 0.32, 0.14);
const vec3 sunColor = vec3(1.0, 0.94, 0.84);
const vec3 haze = vec3(0.62, 0.72, 0.84);

vec3 placeAt(vec2 at, float depth) {
    vec4 place = fromClip * vec4(2.0 * vec3(at, depth) - 1.0, 1.0);
    return place.xyz / place.w;
}

vec3 screenOf(vec3 place) {
    vec4 clip = projection * view * vec4(place, 1.0);
    return 0.5 + 0.5 * clip.xyz / clip.w;
}

vec3 sky(vec3 ray) {
    float glare = max(dot(ray, -sunlight), 0.0);
    float clouds = smoothstep(0.1, 0.9, sin(5.0 * ray.x + 7.0 * ray.z) * sin(4.0 * ray.y - 9.0 * ray.z));
    return mix(haze, vec3(0.16, 0.33, 0.75), sqrt(max(ray.z, 0.0))) + 2.2 * clouds * smoothstep(0.0, 0.3, ray.z) +
           sunColor * (pow(glare, 8.0) + 60.0 * pow(glare, 400.0));
}

float shadowAt(vec2 at) {
    float shadow = 0.0;
    for (int tap = 0; tap < 8; ++tap) {
        vec2 offset = 0.0012 * sqrt(float(tap) + 0.5) * cos(2.4 * float(tap) + vec2(0.0, 1.5708));
        shadow += textureLod(shadows, at + offset, 0.0).r < 1.0 ? 0.125 : 0.0;
    }
    return shadow;
}

// `blur` is the width of a pixel, as an angle.
vec3 backdrop(vec3 ray, float blur) {
    float way = (-halfSize.z - eye.z) / ray.z;
    if (!(way > 0.0) || ray.z >= 0.0) {
        return sky(ray);
    }
    vec2 place = eye.xy + way * ray.xy;
    vec2 waves = clamp(sin(3.14159 * (place + halfSize.xy) / tile) * tile * -ray.z / (3.0 * blur * way), -1.0, 1.0);
    vec2 inside = clamp((halfSize.xy - abs(place)) / (blur * way) + 0.5, 0.0, 1.0);
    vec3 albedo = mix(vec3(0.022, 0.026, 0.034), vec3(0.34 + 0.08 * waves.x * waves.y), inside.x * inside.y);
    vec2 onMap = place / lightMap.xy;
    float isMapped = 1.0 - smoothstep(0.46, 0.49, max(abs(onMap.x), abs(onMap.y)));
    vec2 photons = mix(vec2(0.25, 1.0), textureLod(floorLight, onMap + 0.5, 0.0).rg, isMapped);
    photons.x *= 1.0 - isMapped * shadowAt(onMap + 0.5);
    vec3 light = 0.45 * haze + 3.2 * photons.x * sunColor * pow(vec3(max(photons.y, 1e-3)), absorbed);
    return mix(albedo * light, haze, 1.0 - exp(-0.003 * max(length(place) / length(halfSize) - 1.5, 0.0)));
}

vec3 behind(vec2 at, float blur, bool showsSolid) {
    vec3 solid = textureLod(solids, at, 0.0).rgb;
    return showsSolid ? solid : backdrop(normalize(placeAt(at, 0.5) - eye), blur);
}

struct Sight {
    float cover;
    float way;
    float wet;
    float foam;
    vec3 normal;
};

// Between the four nearest rays, of those that meet liquid before a solid.
Sight sightAt(vec3 ray, float solidWay) {
    vec2 at = share * sightSize.xy - 0.5;
    vec4 sums = vec4(0.0);
    vec3 normal = vec3(0.0, 0.0, 1e-9);
    for (int corner = 0; corner < 4; ++corner) {
        vec2 pixel = floor(at) + vec2(corner & 1, corner >> 1);
        ivec2 within = ivec2(clamp(pixel, vec2(0.0), sightSize.xy - 1.0));
        vec4 seen = texelFetch(sights, within.x + int(sightSize.x) * within.y);
        vec2 shares = 1.0 - abs(at - pixel);
        ivec2 codes = ivec2(seen.zw);
        vec3 facing = vec3(codes.x & 1023, codes.x >> 10, codes.y & 1023) / 511.0 - 1.0;
        // A film that is thinner than a particle is water on the other side of a thin wall.
        float film = (solidWay - seen.x) * max(abs(dot(facing, ray)), 0.1) / spacing;
        float weight = seen.x >= 0.0 ? shares.x * shares.y * smoothstep(0.6, 0.9, film) : 0.0;
        sums += weight * vec4(1.0, seen.x, min(seen.y, solidWay - seen.x), float(codes.y >> 10) / 255.0);
        normal += weight * facing;
    }
    sums.yzw /= max(sums.x, 1e-9);
    return Sight(sums.x, sums.y, sums.z, sums.w, normalize(normal));
}

vec3 water(Sight sight, vec3 ray, float blur) {
    vec3 point = eye + sight.way * ray;
    vec3 normal = faceforward(sight.normal, ray, sight.normal);
    // What lies behind is looked up in the picture, which holds only so much to the side, so the bend is eased.
    float reach = min(sight.wet, 0.25 * length(halfSize));
    vec2 at = screenOf(point + reach * mix(ray, refract(ray, normal, 0.75), 0.4)).xy;
    float depth = textureLod(solidDepths, at, 0.0).r;
    if (depth < screenOf(point).z) {
        at = share;
        depth = textureLod(solidDepths, at, 0.0).r;
    }
    float lit = max(0.35 - 0.65 * dot(normal, sunlight), 0.0);
    vec3 left = exp(-absorption * absorbed * sight.wet);
    vec3 below = behind(at, blur, depth < 1.0) * left + vec3(0.005, 0.075, 0.17) * (0.6 + lit) * (1.0 - left.r);
    vec3 mirrored = reflect(ray, normal);
    vec3 above = mix(vec3(0.15, 0.2, 0.25), sky(mirrored), smoothstep(-0.1, 0.05, mirrored.z));
    float fresnel = 0.02 + 0.98 * pow(max(1.0 + dot(ray, normal), 0.0), 5.0); // Schlick (1994)
    // Light goes far through a few bubbles, so thin foam is as blue as the water.
    float froth = sight.foam * sight.foam;
    vec3 foam = (haze + 0.7 * sunColor * lit) * pow(vec3(0.3 + 0.55 * froth), absorbed);
    return mix(mix(below, above, fresnel), foam, 0.7 * froth);
}

void main() {
    vec3 ray = normalize(placeAt(share, 0.5) - eye);
    float blur = length(fwidth(ray));
    float depth = textureLod(solidDepths, share, 0.0).r;
    Sight sight = sightAt(ray, depth < 1.0 ? distance(placeAt(share, depth), eye) : 1e20);
    vec3 light = behind(share, blur, depth < 1.0);
    if (sight.cover > 0.0) {
        light = mix(light, water(sight, ray, blur), sight.cover);
        depth = sight.cover > 0.5 ? screenOf(eye + sight.way * ray).z : depth;
    }
    gl_FragDepth = depth;
    color = vec4(light, 1.0);
}
