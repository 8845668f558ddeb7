#include "sim/device/gl/gl_device.hpp"

#include "sim/device/cpu/host.hpp"
#include "sim/device/gl/headless_context.hpp"
#include "sim/embedded.hpp"
#include "spindrift/errors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace spindrift {
namespace {

constexpr int fanIn = 16;         ///< of fold.glsl and scan.glsl
constexpr int mostGroups = 65534; ///< GL promises no more.

int levelAbove(int size) {
    return (std::max(size, 1) - 1) / fanIn + 1;
}

bool isSoftware() {
    const std::string name = glRendererName();
    return std::ranges::any_of(std::array{"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"},
                               [&](const char* mark) { return name.contains(mark); });
}

/// GLSL has no #include of its own. Paths start from kernels/.
std::string withIncludes(std::string_view text) {
    constexpr std::string_view directive = "#include \"";
    std::istringstream lines{std::string(text)};
    std::string result;
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with(directive)) {
            line = withIncludes(
                embeddedFiles().at("kernels/" + line.substr(directive.size(), line.rfind('"') - directive.size())));
        }
        result += line + '\n';
    }
    return result;
}

void setUniform(GLint location, const KernelArgument& argument) {
    const auto components = static_cast<std::size_t>(argument.components - 1);
    if (argument.isInteger) {
        std::array{glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv}.at(components)(location, 1,
                                                                                          &argument.integers.x);
    } else {
        std::array{glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv}.at(components)(location, 1,
                                                                                          &argument.reals.x);
    }
}

} // namespace

std::vector<std::string> describeGlDevices(const GlFlavor& flavor) {
    const HeadlessContext any({flavor.version, false, std::nullopt, std::nullopt});
    std::vector<std::string> lines;
    for (int number = 0; number < HeadlessContext::deviceCount(); ++number) {
        try {
            const HeadlessContext context({flavor.version, false, number, std::nullopt});
            lines.push_back(
                fmt::format("{}{}; {}", glRendererName(), isSoftware() ? ", software" : "", flavor.describeLimits()));
        } catch (const Unavailable& reason) {
            lines.emplace_back(reason.what());
        }
    }
    return lines;
}

std::shared_ptr<GlContext> openGlContext(const GlFlavor& flavor, const DeviceOptions& options) {
    const bool hardwareOnly = options.backend == "auto";
    if (options.device && (options.glContext || *options.device >= HeadlessContext::deviceCount())) {
        throw InputError(
            options.glContext
                ? "in a window, the GL back ends use the card that draws it; leave out --device"
                : fmt::format("there is no GL device {}; `spindrift devices` lists them", *options.device));
    }
    std::shared_ptr<GlContext> context =
        options.glContext
            ? options.glContext
            : std::make_shared<HeadlessContext>(GlWanted{flavor.version, hardwareOnly, options.device, std::nullopt});
    context->makeCurrent();
    if (10 * glLimit(GL_MAJOR_VERSION) + glLimit(GL_MINOR_VERSION) < flavor.version) {
        throw Unavailable(
            fmt::format("{} has no OpenGL {}.{}", glRendererName(), flavor.version / 10, flavor.version % 10));
    }
    if (hardwareOnly && isSoftware()) {
        throw Unavailable(glRendererName() + " is software, which the cpu back end outruns");
    }
    return context;
}

GlDevice::GlDevice(const GlFlavor& flavor, std::shared_ptr<GlContext> context, std::string definitions, bool tuned)
    : Device({flavor.backend, glRendererName(), Precision::Single, isSoftware() ? 1 : flavor.cardSpeed, std::nullopt}),
      flavor_(flavor), context_(std::move(context)), definitions_(std::move(definitions)), tuned_(tuned) {}

// Only an extension, which NVIDIA and Mesa have, tells a card's memory. Cards without it mostly use the host's.
std::size_t GlDevice::freeBytes() const {
    constexpr GLenum freeKibibytes = 0x9049; // GPU_MEMORY_INFO_CURRENT_AVAILABLE_VIDMEM_NVX
    enter();
    return hasGlExtension("GL_NVX_gpu_memory_info") ? static_cast<std::size_t>(glLimit(freeKibibytes)) * 1024
                                                    : freeHostBytes();
}

void GlDevice::finish() {
    enter();
    glFinish();
    checkGl("computing");
}

const GlDevice::Linked& GlDevice::programFor(const Shader& shader, const Arguments& arguments) {
    const bool toTexture = textureWidthOf(arguments) > 0;
    const auto named = std::ranges::find(arguments, std::string_view("features"), &KernelArgument::name);
    const int features = named == arguments.end() ? 0 : named->integers.x;
    const std::string title = shader.title + (toTexture ? " to a texture" : "") +
                              (features != 0 ? fmt::format(" with features {}", features) : "");
    if (const auto found = programs_.find(title); found != programs_.end()) {
        return found->second;
    }
    const std::string whole = fmt::format(
        "#version {}0 core\n#define FEATURE_BITS {}\n{}{}{}{}{}{}", flavor_.version, features, definitions_,
        shader.definitions, toTexture ? "#define TO_TEXTURE\n" : "", embeddedFiles().at("shaders/prelude/common.glsl"),
        embeddedFiles().at(fmt::format("shaders/prelude/{}.glsl", flavor_.prelude)),
        withIncludes(shader.source.empty() ? embeddedFiles().at(shader.file) : shader.source));
    Linked linked{link(title, whole, arguments), {}};
    const GLuint program = linked.program.name();
    GLuint blocks = 0;
    for (const KernelArgument& argument : arguments) {
        linked.locations.push_back(glGetUniformLocation(program, argument.name));
        if (!argument.block.empty()) {
            const GLuint index = glGetUniformBlockIndex(program, fmt::format("{}Block", argument.name).c_str());
            if (index != GL_INVALID_INDEX) {
                glUniformBlockBinding(program, index, blocks);
            }
            ++blocks;
        }
    }
    for (const char* name : {"launchFirst", "launchCount", "textureWidth"}) {
        linked.locations.push_back(glGetUniformLocation(program, name));
    }
    return programs_.emplace(title, std::move(linked)).first->second;
}

void GlDevice::setParameters(const Linked& linked, const Arguments& arguments) {
    GLuint blocks = 0;
    for (std::size_t index = 0; index < arguments.size(); ++index) {
        const KernelArgument& argument = arguments[index];
        if (!argument.block.empty()) {
            uniformBlocks_.resize(std::max<std::size_t>(uniformBlocks_.size(), blocks + 1));
            glBindBufferBase(GL_UNIFORM_BUFFER, blocks, uniformBlocks_[blocks].name());
            glBufferData(GL_UNIFORM_BUFFER, static_cast<GLsizeiptr>(sizeof(glm::fvec4) * argument.block.size()),
                         argument.block.data(), GL_STREAM_DRAW);
            ++blocks;
        } else if (!argument.access) {
            setUniform(linked.locations[index], argument);
        }
    }
    glUniform1i(linked.locations[arguments.size() + 2], textureWidthOf(arguments));
}

void GlDevice::dispatch(const Shader& shader, Range range, double work, const Arguments& arguments) {
    enter();
    const Linked& linked = programFor(shader, arguments);
    linked.program.use();
    setParameters(linked, arguments);
    bindBuffers(arguments);
    for (const Range piece : split(range, work, mostGroups * shader.elementsPerGroup)) {
        // A watchdog times each submission, and a driver puts many launches into one unless it is flushed.
        unflushedWork_ += work * piece.count;
        if (unflushedWork_ > mostWorkAtOnce()) {
            glFlush();
            unflushedWork_ = work * piece.count;
        }
        glUniform1i(linked.locations[arguments.size()], piece.first);
        glUniform1i(linked.locations[arguments.size() + 1], piece.count);
        runElements(piece, shader.elementsPerGroup);
    }
}

void GlDevice::run(const Launch& launch) {
    if (launch.arguments == nullptr) {
        throw std::logic_error(fmt::format("kernel {} is in double precision, which GL lacks", launch.name));
    }
    const Arguments arguments = launch.arguments(launch.kernel);
    const auto fileOf = [](const char* name) { return fmt::format("kernels/{}.glsl", name); };
    if (!tuned_ || launch.glPasses.empty()) {
        dispatch({launch.name, fileOf(launch.name), launch.source}, launch.range, launch.work, arguments);
        return;
    }
    for (const GlPass& pass : launch.glPasses) {
        dispatch({pass.name, fileOf(pass.name), {}, "#define OWN_MAIN\n", pass.elementsPerGroup}, launch.range,
                 launch.work, arguments);
    }
}

int GlDevice::textureWidthOf(const Arguments& arguments) {
    const auto image = std::ranges::max_element(arguments, {}, &KernelArgument::textureWidth);
    return image == arguments.end() ? 0 : image->textureWidth;
}

void GlDevice::runPrimitive(const std::string& name, int count, const Arguments& arguments, Scalar scalar) {
    if (scalar == Scalar::Double) {
        throw std::logic_error("the GL back ends have no double precision");
    }
    const bool isInteger = scalar == Scalar::Int;
    dispatch({name + (isInteger ? " of int" : " of float"),
              "shaders/primitives/" + name + ".glsl",
              {},
              isInteger ? "#define VALUE int\n" : "#define VALUE float\n"},
             {0, count}, Launch().work, arguments);
}

void GlDevice::sortInPasses(int passes, const Buffer<int>& keys, Buffer<int>& sortedKeys, Buffer<int>& order,
                            const std::function<void(const SortPass&)>& runPass) {
    const RawBuffer* fromKeys = &keys;
    const RawBuffer* fromOrder = &keys;
    for (int pass = 0; pass < passes; ++pass) {
        const bool toResult = (passes - pass) % 2 == 1;
        const RawBuffer& toKeys = toResult ? sortedKeys : spareKeys_;
        const RawBuffer& toOrder = toResult ? order : spareOrder_;
        runPass({pass, input("keys", *fromKeys), input("order", *fromOrder), output("nextKeys", toKeys),
                 output("nextOrder", toOrder)});
        fromKeys = &toKeys;
        fromOrder = &toOrder;
    }
}

void GlDevice::growSpares(int size) {
    spareKeys_ = allocate<int>(size);
    spareOrder_ = allocate<int>(size);
}

void GlDevice::growLevels(int size) {
    levels_.clear();
    do {
        size = levelAbove(size);
        levels_.push_back({allocate<int>(size), allocate<int>(size), allocate<float>(size)});
    } while (size > 1);
}

std::size_t GlDevice::levelBytes(int size) {
    return 3 * sizeof(int) * static_cast<std::size_t>(size / (fanIn - 1) + 1);
}

void GlDevice::scanFirst(int count, const RawBuffer& values, const RawBuffer& sums, std::size_t level) {
    const Level& above = levels_.at(level);
    const int blocks = levelAbove(count);
    if (blocks > 1) {
        runPrimitive("fold", blocks,
                     {number("count", count), number("isSum", 1), describeArgument("identity", 0),
                      input("values", values), output("totals", above.totals)});
        scanFirst(blocks, above.totals, above.offsets, level + 1);
    }
    runPrimitive("scan", count, {input("values", values), input("offsets", above.offsets), output("sums", sums)});
}

void GlDevice::runScan(const Buffer<int>& values, Buffer<int>& sums) {
    scanFirst(values.size(), values, sums);
}

void GlDevice::runReduce(Reduction reduction, const RawBuffer& values, RawBuffer& result) {
    const bool isSum = reduction == Reduction::Sum;
    const bool isInteger = values.type().scalar == Scalar::Int;
    const KernelArgument identity =
        isInteger ? describeArgument("identity", isSum ? 0 : std::numeric_limits<int>::lowest())
                  : describeArgument("identity", isSum ? 0 : std::numeric_limits<float>::lowest());
    const RawBuffer* from = &values;
    int count = values.size();
    for (auto level = levels_.begin(); from != &result; ++level) {
        const RawBuffer& partial = isInteger ? static_cast<const RawBuffer&>(level->totals) : level->reals;
        const RawBuffer& to = count <= fanIn ? result : partial;
        runPrimitive("fold", levelAbove(count),
                     {number("count", count), number("isSum", isSum ? 1 : 0), identity, input("values", *from),
                      output("totals", to)},
                     values.type().scalar);
        from = &to;
        count = levelAbove(count);
    }
}

} // namespace spindrift
