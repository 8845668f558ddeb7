// Buffers in a GL 3.3 fragment shader: textures whose rows hold 2^ROW_BITS elements. A fragment is an element, and can
// store only that. An UPDATE reads a copy of the texture that it writes.

#define TEXTURE_float sampler2D
#define TEXTURE_vec4 sampler2D
#define TEXTURE_int isampler2D
#define TEXTURE_ivec4 isampler2D

ivec2 texelOf(int index) {
    return ivec2(index & ((1 << ROW_BITS) - 1), index >> ROW_BITS);
}

#define LOADER(T, name) uniform TEXTURE_##T name; T name##Load(int index) { return T(texelFetch(name, texelOf(index), 0)); }
#define STORER(T, name) out T name##Out; void name##Store(int index, T value) { name##Out = value; }

#define INPUT(T, name) LOADER(T, name) END_OF(name)
#define LOOKUP(T, name) LOADER(T, name) END_OF(name)
#define OUTPUT(T, name) STORER(T, name) END_OF(name)
#define UPDATE(T, name) LOADER(T, name) STORER(T, name) END_OF(name)

#ifdef TO_TEXTURE
#define ROW textureWidth
#define PAINTER(name) void name##Store(int index, int pixel) { name##Out = vec4((ivec4(pixel) >> ivec4(0, 8, 16, 24)) & 255) / 255.0; }
#define IMAGE(name) out vec4 name##Out; PAINTER(name) END_OF(name)
#else
#define ROW (1 << ROW_BITS)
#define IMAGE(name) OUTPUT(int, name)
#endif

void run(int element);

void main() {
    int element = int(gl_FragCoord.x) + int(gl_FragCoord.y) * ROW;
    if (element < launchFirst || element - launchFirst >= launchCount) {
        discard;
    }
    run(element);
}
