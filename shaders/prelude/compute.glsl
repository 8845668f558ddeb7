// Buffers in a GL 4.3 compute shader. A LOOKUP is a buffer texture, so it takes none of the 8 storage blocks.

layout(local_size_x = 128) in;
const int groupSize = int(gl_WorkGroupSize.x);

// For primitives and tuned schedules, whose launches are whole work groups.
void synchronize() {
    memoryBarrierShared();
    barrier();
}

#define TABLE_real samplerBuffer
#define TABLE_float samplerBuffer // Mesa expands a macro's argument before it pastes it.
#define TABLE_vec4 samplerBuffer
#define TABLE_int isamplerBuffer
#define TABLE_ivec4 isamplerBuffer

#define BLOCK(access, T, name) layout(std430) access buffer name##Block { T name[]; };
#define LOADER(T, name) T name##Load(int index) { return name[index]; }
#define STORER(T, name) void name##Store(int index, T value) { name[index] = value; }

#define INPUT(T, name) BLOCK(restrict readonly, T, name) LOADER(T, name) END_OF(name)
#define OUTPUT(T, name) BLOCK(restrict writeonly, T, name) STORER(T, name) END_OF(name)
#define UPDATE(T, name) BLOCK(restrict, T, name) LOADER(T, name) STORER(T, name) END_OF(name)
#define LOOKUP(T, name) uniform TABLE_##T name; T name##Load(int index) { return T(texelFetch(name, index)); } END_OF(name)

#ifdef TO_TEXTURE
ivec2 texelOf(int index) {
    return ivec2(index % textureWidth, index / textureWidth);
}
#define PAINTER(name) void name##Store(int index, int pixel) { imageStore(name, texelOf(index), unpackUnorm4x8(uint(pixel))); }
#define IMAGE(name) layout(rgba8, binding = 0) writeonly uniform image2D name; PAINTER(name) END_OF(name)
#else
#define IMAGE(name) OUTPUT(int, name)
#endif

#ifndef OWN_MAIN
void run(int element);

void main() {
    int offset = int(gl_GlobalInvocationID.x);
    if (offset < launchCount) {
        run(launchFirst + offset);
    }
}
#endif
