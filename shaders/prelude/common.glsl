// The GLSL meaning of the kernel dialect; kernels/dialect.hpp holds its C++ meaning. See docs/kernels.md.

// With its loops unrolled, the code for meshes and motion takes NVIDIA twice as long to compile. Others ignore this.
#if (FEATURE_BITS & 7) != 0
#pragma optionNV(unroll none)
#endif

#define real float
#define fvec4 vec4
#define FUNC
#define BULKY
#define UNROLLED
#define PURE
#define CONSTANT const
#define INOUT(T) inout T
#define LOCAL(T, name) T name
#define saturate(value) clamp(value, 0.0, 1.0)
#define multiplyAdd(a, b, c) ((a) * (b) + (c))
#define biasedNearest(value) (0x4B008000 + int(roundEven(value)))
#define lowerHalves(low, high) (((low) & 0xFFFF) | ((high) << 16))
#define halvesOf(word) vec2((word) & 0xFFFF, ((word) >> 16) & 0xFFFF)
#define reciprocalRoot inversesqrt
#define PARAM(T, name) uniform T name
#define FEATURES const int features = FEATURE_BITS
#define UNIFORM_BLOCK(name, size) layout(std140) uniform name##Block { vec4 name[size]; }

// Each kind of buffer defines functions named after the buffer, and ends in a declaration that takes the semicolon.
#define load(name, index) name##Load(index)
#define store(name, index, value) name##Store(index, value)
#define END_OF(name) const int name##Declared = 1

uniform int launchFirst;
uniform int launchCount;
uniform int textureWidth; // where an IMAGE is a texture

// GLSL 330 has no `precise`. The mask is all ones, which the compiler cannot know.
vec3 asRounded(vec3 value) {
    return intBitsToFloat(floatBitsToInt(value) & ~(launchCount >> 31));
}
