// What the two GL back ends share: their context, their programs, scan and reduce.
#pragma once

#include "sim/device/backends.hpp"
#include "sim/device/gl/objects.hpp"

namespace spindrift {

/// What tells one GL back end from the other before either is open.
struct GlFlavor {
    const char* backend;
    int version;         ///< major and minor, as one number
    const char* prelude; ///< under shaders/prelude
    double cardSpeed;    ///< DeviceInfo::relativeSpeed. GL cannot tell how fast a card is, so it suits a built-in one.
    std::string (*describeLimits)();
};

/// A line for each of EGL's devices. Throws Unavailable if none serves.
std::vector<std::string> describeGlDevices(const GlFlavor& flavor);

/// The options' own context or a new one, made current. Throws Unavailable, as for software when `auto` is choosing.
std::shared_ptr<GlContext> openGlContext(const GlFlavor& flavor, const DeviceOptions& options);

class GlDevice : public Device {
public:
    [[nodiscard]] std::size_t freeBytes() const override;
    [[nodiscard]] std::shared_ptr<GlContext> glContext() const override { return context_; }
    void finish() override;

protected:
    using Arguments = std::vector<KernelArgument>;

    static constexpr int groupSize = 128; ///< as in the compute prelude

    /// `definitions` is GLSL that the flavor's prelude needs. `tuned` lets kernels run their TunedForGl passes.
    GlDevice(const GlFlavor& flavor, std::shared_ptr<GlContext> context, std::string definitions, bool tuned);

    /// Every entry point calls this, since a program may have several contexts.
    void enter() const { context_->makeCurrent(); }

    /// Runs a shader of shaders/primitives, with VALUE defined as the scalar's type.
    void runPrimitive(const std::string& name, int count, const Arguments& arguments, Scalar scalar = Scalar::Int);
    void scanFirst(int count, const RawBuffer& values, const RawBuffer& sums, std::size_t level = 0);

    /// One pass of a sort, which moves keys and their first places from one pair of buffers to another.
    struct SortPass {
        int number;
        KernelArgument keys;
        KernelArgument order; ///< not to be read in pass 0
        KernelArgument nextKeys;
        KernelArgument nextOrder;
    };

    /// Alternates between the result and spare buffers, so that the last pass writes the result.
    void sortInPasses(int passes, const Buffer<int>& keys, Buffer<int>& sortedKeys, Buffer<int>& order,
                      const std::function<void(const SortPass&)>& runPass);
    void growSpares(int size);

    /// The scratch of scanFirst and of reduce.
    void growLevels(int size);
    [[nodiscard]] static std::size_t levelBytes(int size);

    static KernelArgument number(const char* name, int value) { return describeArgument(name, value); }
    static KernelArgument input(const char* name, const RawBuffer& buffer) {
        return {name, kernels::Access::Input, buffer.handle()};
    }
    static KernelArgument output(const char* name, const RawBuffer& buffer) {
        return {name, kernels::Access::Output, buffer.handle()};
    }

    /// Zero unless the launch writes a shared texture.
    static int textureWidthOf(const Arguments& arguments);

    /// Gives a new program's buffers their binding points, which count up among those of a kind.
    virtual GlProgram link(const std::string& title, const std::string& source, const Arguments& arguments) = 0;
    /// The program is in use, and its parameters are set.
    virtual void bindBuffers(const Arguments& arguments) = 0;
    virtual void runElements(Range range, int elementsPerGroup) = 0;

    void run(const Launch& launch) override;
    void runScan(const Buffer<int>& values, Buffer<int>& sums) override;
    void runReduce(Reduction reduction, const RawBuffer& values, RawBuffer& result) override;

private:
    struct Shader {
        std::string title;
        std::string file;
        std::string_view source{}; ///< instead of the embedded file
        const char* definitions = "";
        int elementsPerGroup = groupSize;
    };

    struct Linked {
        GlProgram program;
        std::vector<GLint>
            locations; ///< of each argument, then of the range's first and count, and the texture's width
    };

    /// Each a sixteenth of the one before, down to a single element.
    struct Level {
        Buffer<int> totals;
        Buffer<int> offsets;
        Buffer<float> reals;
    };

    const Linked& programFor(const Shader& shader, const Arguments& arguments);
    void setParameters(const Linked& linked, const Arguments& arguments);
    void dispatch(const Shader& shader, Range range, double work, const Arguments& arguments);

    GlFlavor flavor_;
    std::shared_ptr<GlContext> context_;
    std::string definitions_;
    bool tuned_;
    std::map<std::string, Linked> programs_;
    std::vector<GlBuffer> uniformBlocks_;
    double unflushedWork_ = 0;
    std::vector<Level> levels_;
    Buffer<int> spareKeys_, spareOrder_;
};

} // namespace spindrift
