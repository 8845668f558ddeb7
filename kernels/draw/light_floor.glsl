// The photons on the floor as a picture: a quarter of their density in red, and in green what the liquid left of red
// light.
PARAM(real, absorption); // in a cell
INPUT(float, densities);
INPUT(float, depths);
IMAGE(pixels);

FUNC void run(int element) {
    vec2 light = vec2(real(0.25) * real(load(densities, element)), exp(-absorption * real(load(depths, element))));
    ivec2 bytes = ivec2(real(255) * min(light, real(1)) + real(0.5));
    store(pixels, element, bytes.x | (bytes.y << 8));
}
