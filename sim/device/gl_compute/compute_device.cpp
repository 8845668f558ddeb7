// GL 4.3: kernels are compute shaders, and buffers are storage buffers.
#include "sim/device/gl_compute/compute_device.hpp"

#include "sim/device/gl/gl_device.hpp"
#include "spindrift/errors.hpp"

#include <fmt/format.h>

namespace spindrift {
namespace {

using kernels::Access;

constexpr int digitBits = 8;
constexpr int longestTile = 2048;
constexpr int shortestTile = 512;
constexpr int fewestTiles = 256; ///< that keep a card busy

GLint64 largestBlock() {
    GLint64 bytes = 0;
    glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &bytes);
    return bytes;
}

std::string describeLimits() {
    return fmt::format("buffers of up to {} MiB, {} to a kernel", largestBlock() >> 20,
                       glLimit(GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS));
}

constexpr GlFlavor flavor{"gl", 43, "compute", 6, describeLimits};

/// What a buffer's handle points to.
struct Storage {
    GLuint buffer = 0;
    ElementType type;
    std::optional<GlBuffer> owned;
    std::optional<GlTexture> table; ///< made when it is first a LOOKUP
    int size = 0;
};

Storage& storageOf(void* handle) {
    return *static_cast<Storage*>(handle);
}

/// Kernels write the very buffer or texture that is drawn. `nextUses` are the barrier's bits.
template <class Handle>
class DrawnStorage final : public SharedStorage {
public:
    DrawnStorage(Handle handle, GLbitfield nextUses) : handle_(std::move(handle)), nextUses_(nextUses) {}

    void write(const std::function<void(void*)>& launch) override {
        launch(&handle_);
        glMemoryBarrier(nextUses_);
    }

private:
    Handle handle_;
    GLbitfield nextUses_;
};

class ComputeDevice final : public GlDevice {
public:
    ComputeDevice(std::shared_ptr<GlContext> context, bool tuned)
        : GlDevice(flavor, std::move(context), "", tuned), largestBlock_(largestBlock()) {}
    ComputeDevice(const ComputeDevice&) = delete;
    ComputeDevice& operator=(const ComputeDevice&) = delete;
    ~ComputeDevice() override { enter(); }

    [[nodiscard]] int mostElements() const override {
        return static_cast<int>(std::min<GLint64>(largestBlock_ / GLint64{sizeof(glm::fvec4)}, 1 << 28));
    }

    [[nodiscard]] std::size_t scratchBytes(int size) const override {
        return 2 * sizeof(int) * static_cast<std::size_t>(size + countersFor(size)) +
               levelBytes(std::max(size, countersFor(size)));
    }

    void write(RawBuffer& target, const void* source) override {
        bindForTransfer(GL_COPY_WRITE_BUFFER, target);
        glBufferSubData(GL_COPY_WRITE_BUFFER, 0, static_cast<GLsizeiptr>(target.bytes()), source);
    }

    void read(const RawBuffer& source, void* target) override {
        bindForTransfer(GL_COPY_READ_BUFFER, source);
        glGetBufferSubData(GL_COPY_READ_BUFFER, 0, static_cast<GLsizeiptr>(source.bytes()), target);
        checkGl("computing");
    }

    void copy(const RawBuffer& source, RawBuffer& target) override {
        // Between two kernels, glCopyBufferSubData stalls NVIDIA's driver for a tenth of a millisecond.
        runPrimitive("copy", source.size() * source.type().components,
                     {input("source", source), output("target", target)});
    }

    std::unique_ptr<SharedStorage> shareBuffer(unsigned glBuffer, ElementType type, int /*size*/) override {
        return std::make_unique<DrawnStorage<Storage>>(Storage{glBuffer, type, {}, {}},
                                                       GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT |
                                                           GL_PIXEL_BUFFER_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
    }

    std::unique_ptr<SharedStorage> shareTexture(unsigned glTexture) override {
        return std::make_unique<DrawnStorage<GLuint>>(
            glTexture, GL_TEXTURE_FETCH_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT | GL_FRAMEBUFFER_BARRIER_BIT);
    }

private:
    static int tileSizeFor(int size) { return size < fewestTiles * shortestTile ? shortestTile : longestTile; }
    static int tilesOf(int size) { return (std::max(size, 1) - 1) / tileSizeFor(size) + 1; }
    /// Enough for any size up to this one.
    static int countersFor(int size) {
        return std::max(tilesOf(size), tilesOf(std::min(size, fewestTiles * shortestTile - 1))) << digitBits;
    }

    void bindForTransfer(GLenum target, const RawBuffer& buffer) const {
        enter();
        glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
        glBindBuffer(target, storageOf(buffer.handle()).buffer);
    }

    RawBuffer::Memory allocateZeros(ElementType type, int size) override {
        enter();
        auto storage = std::make_unique<Storage>();
        storage->buffer = storage->owned.emplace().name();
        storage->type = type;
        storage->size = size;
        glBindBuffer(GL_COPY_WRITE_BUFFER, storage->buffer);
        // NVIDIA's driver lets a glClearBufferData land after a later glBufferSubData.
        const std::vector<std::byte> zeros(type.bytes() * static_cast<std::size_t>(std::max(size, 1)));
        glBufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(zeros.size()), zeros.data(), GL_DYNAMIC_COPY);
        checkGl("making room for a buffer");
        return {storage.release(), [context = glContext()](void* handle) {
                    context->makeCurrent();
                    std::default_delete<Storage>()(static_cast<Storage*>(handle));
                }};
    }

    GlProgram link(const std::string& title, const std::string& source, const Arguments& arguments) override {
        GlProgram program(title, {{GL_COMPUTE_SHADER, source}});
        program.use();
        GLuint blocks = 0;
        GLint tables = 0;
        for (const KernelArgument& argument : arguments) {
            if (argument.access == Access::Lookup) {
                glUniform1i(glGetUniformLocation(program.name(), argument.name), tables++);
            } else if (argument.access && argument.textureWidth == 0) {
                const GLuint block = glGetProgramResourceIndex(program.name(), GL_SHADER_STORAGE_BLOCK,
                                                               fmt::format("{}Block", argument.name).c_str());
                if (block != GL_INVALID_INDEX) {
                    glShaderStorageBlockBinding(program.name(), block, blocks);
                }
                ++blocks;
            }
        }
        if (blocks > 8) {
            throw std::logic_error(fmt::format("kernel {} has {} buffers, and GL promises 8", title, blocks));
        }
        return program;
    }

    void bindBuffers(const Arguments& arguments) override {
        GLuint blocks = 0;
        GLenum unit = GL_TEXTURE0;
        for (const KernelArgument& argument : arguments) {
            if (argument.access == Access::Lookup) {
                glActiveTexture(unit++);
                bindAsTable(storageOf(argument.handle));
            } else if (argument.textureWidth > 0) {
                glBindImageTexture(0, *static_cast<GLuint*>(argument.handle), 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA8);
            } else if (argument.access) {
                glBindBufferBase(GL_SHADER_STORAGE_BUFFER, blocks++, storageOf(argument.handle).buffer);
            }
        }
        glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT |
                        GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
    }

    static void bindAsTable(Storage& storage) {
        if (storage.table) {
            glBindTexture(GL_TEXTURE_BUFFER, storage.table->name());
            return;
        }
        if (const int limit = glLimit(GL_MAX_TEXTURE_BUFFER_SIZE); storage.size > limit) {
            throw InputError(fmt::format("a table has {} entries, and GL_MAX_TEXTURE_BUFFER_SIZE is {} on {}; coarsen "
                                         "the spacing or choose another back end",
                                         storage.size, limit, glRendererName()));
        }
        glBindTexture(GL_TEXTURE_BUFFER, storage.table.emplace().name());
        glTexBuffer(GL_TEXTURE_BUFFER, texelFormatOf(storage.type).internal, storage.buffer);
    }

    void runElements(Range range, int elementsPerGroup) override {
        glDispatchCompute(static_cast<GLuint>((range.count - 1) / elementsPerGroup + 1), 1, 1);
    }

    void growScratch(int size) override {
        growLevels(std::max(size, countersFor(size)));
        growSpares(size);
        digitCounts_ = allocate<int>(countersFor(size));
        digitStarts_ = allocate<int>(countersFor(size));
    }

    void runSort(const Buffer<int>& keys, int bits, Buffer<int>& sortedKeys, Buffer<int>& order) override {
        const int passes = (bits + digitBits - 1) / digitBits;
        const int lanes = tilesOf(keys.size()) * groupSize;
        sortInPasses(passes, keys, sortedKeys, order, [&](const SortPass& pass) {
            const KernelArgument count = number("count", keys.size());
            const KernelArgument tile = number("tileSize", tileSizeFor(keys.size()));
            const KernelArgument shift = number("shift", pass.number * digitBits);
            runPrimitive("count_digits", lanes, {count, tile, shift, pass.keys, output("digitCounts", digitCounts_)});
            scanFirst(tilesOf(keys.size()) << digitBits, digitCounts_, digitStarts_);
            runPrimitive("place_digits", lanes,
                         {count, tile, shift, pass.keys, pass.order, input("digitStarts", digitStarts_), pass.nextKeys,
                          pass.nextOrder});
        });
    }

    GLint64 largestBlock_;
    Buffer<int> digitCounts_, digitStarts_;
};

} // namespace

std::vector<std::string> describeGlComputeDevices() {
    return describeGlDevices(flavor);
}

std::unique_ptr<Device> openGlComputeDevice(const DeviceOptions& options) {
    return std::make_unique<ComputeDevice>(openGlContext(flavor, options), options.tuned);
}

} // namespace spindrift
