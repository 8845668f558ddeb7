// USD as text. The stage takes each frame from a value clip, so a frame costs one file and the stage stays small.
#include "sim/io/export/formats.hpp"

#include <fmt/compile.h>
#include <fmt/ostream.h>

#include <ranges>

namespace spindrift {
namespace {

template <class T>
void writeArray(std::ostream& file, std::span<const T> values, int components) {
    constexpr std::size_t bytesAtOnce = 1 << 16;
    fmt::memory_buffer text;
    const auto out = fmt::appender(text);
    file << '[';
    for (std::size_t first = 0; first < values.size(); first += components) {
        if (components == 3) {
            fmt::format_to(out, FMT_COMPILE("({},{},{})"), values[first], values[first + 1], values[first + 2]);
        } else {
            fmt::format_to(out, FMT_COMPILE("{}"), values[first]);
        }
        const bool isLast = first + components == values.size();
        text.push_back(isLast ? ' ' : ',');
        if (isLast || text.size() > bytesAtOnce) {
            file.write(text.data(), static_cast<std::streamsize>(text.size()));
            text.clear();
        }
    }
    file << ']';
}

struct Property {
    std::string type;
    std::string name;
};

Property propertyOf(const std::string& attribute) {
    if (attribute == "velocity") {
        return {"vector3f[]", "velocities"};
    }
    return attribute == "normal" ? Property{"normal3f[]", "normals"} : Property{"float[]", "primvars:" + attribute};
}

/// A prim's name holds only ASCII letters, digits and underscores, so its number keeps it apart.
std::string primOf(std::size_t solid) {
    return fmt::format("Solid{}", solid);
}

std::string quoted(const std::string& text) {
    std::string escaped = "\"";
    for (const char letter : text) {
        const bool isPlain = static_cast<unsigned char>(letter) >= ' ' && letter != '"' && letter != '\\';
        escaped += isPlain ? std::string{letter} : fmt::format("\\x{:02x}", letter);
    }
    return escaped + '"';
}

class Clip {
public:
    Clip(std::ostream& file, std::optional<std::int64_t> number) : file_(file), number_(number) {}

    void give(const Property& property, const std::function<void()>& writeValue) {
        fmt::print(file_, "{} {}", property.type, property.name);
        if (number_) {
            fmt::print(file_, ".timeSamples = {{{}: ", *number_);
            writeValue();
            file_ << '}';
        }
        file_ << '\n';
    }

    template <class T>
    void give(const Property& property, const std::vector<T>& values, int components) {
        give(property, [&] { writeArray<T>(file_, values, components); });
    }

    // USD's rows are glm's columns.
    void givePose(const glm::dmat4& pose) {
        give({"matrix4d", "xformOp:transform"}, [&] {
            for (int row = 0; row < 4; ++row) {
                fmt::print(file_, "{}({},{},{},{})", row == 0 ? '(' : ',', pose[row].x, pose[row].y, pose[row].z,
                           pose[row].w);
            }
            file_ << ')';
        });
    }

    void givePoints(const ExportedPoints& set) {
        give({"point3f[]", "points"}, set.positions, 3);
        for (const Attribute& attribute : set.attributes) {
            give(propertyOf(attribute.name), attribute.values, attribute.components);
        }
    }

private:
    std::ostream& file_;
    std::optional<std::int64_t> number_;
};

constexpr std::string_view posed = "matrix4d xformOp:transform = ((1,0,0,0),(0,1,0,0),(0,0,1,0),(0,0,0,1))\n"
                                   "uniform token[] xformOpOrder = [\"xformOp:transform\"]\n";

} // namespace

void writeUsdStage(std::ostream& file, const Scene& scene, std::int64_t frameCount,
                   const std::vector<std::string>& tags) {
    fmt::print(file, R"(#usda 1.0
(
defaultPrim = "World"
metersPerUnit = 1
upAxis = "Z"
startTimeCode = 0
endTimeCode = {0}
timeCodesPerSecond = {1}
framesPerSecond = {1}
)
)",
               frameCount - 1, scene.framesPerSecond);
    file << (tags.size() > 1 ? "def Xform \"World\"\n{\n" : "");
    for (const std::string& tag : tags) {
        fmt::print(file, R"(def Xform "World{1}" (
references = @./frames/base{1}.usda@</World>
clips = {{
dictionary default = {{
string templateAssetPath = "./frames/frame{1}.#####.usda"
double templateStartTime = 0
double templateEndTime = {0}
double templateStride = 1
asset manifestAssetPath = @./frames/manifest{1}.usda@
string primPath = "/World"
}}
}}
)
{{
}}
)",
                   frameCount - 1, tag);
    }
    file << (tags.size() > 1 ? "}\n" : "");
}

void writeUsdBase(std::ostream& file, const Scene& scene, const std::vector<Triangles>& solids) {
    fmt::print(file, "#usda 1.0\ndef Xform \"World\"\n{{\n{}", posed);
    if (scene.output.has("particles")) {
        file << "def Points \"Particles\"\n{\nfloat[] widths (interpolation = \"constant\")\n";
        for (const std::string name : {"density", "pressure"}) {
            file << (scene.output.has(name) ? "float[] primvars:" + name + " (interpolation = \"vertex\")\n" : "");
        }
        file << "}\n";
    }
    constexpr std::string_view unsmoothed = "uniform token subdivisionScheme = \"none\"\n";
    if (scene.output.has("surface")) {
        fmt::print(file, "def Mesh \"Surface\"\n{{\n{}}}\n", unsmoothed);
    }
    for (const auto [solid, triangles] : solids | std::views::enumerate) {
        std::vector<float> points;
        std::vector<int> corners;
        for (const glm::dvec3 place : triangles.vertices) {
            const glm::vec3 vertex = place - exportOriginOf(scene);
            points.insert(points.end(), {vertex.x, vertex.y, vertex.z});
        }
        for (const glm::ivec3 face : triangles.faces) {
            corners.insert(corners.end(), {face.x, face.y, face.z});
        }
        fmt::print(file, "def Mesh \"{}\" (displayName = {})\n{{\n{}{}point3f[] points = ", primOf(solid),
                   quoted(scene.solids[solid].name), posed, unsmoothed);
        writeArray<float>(file, points, 3);
        file << "\nint[] faceVertexIndices = ";
        writeArray<int>(file, corners, 1);
        file << "\nint[] faceVertexCounts = ";
        writeArray<int>(file, std::vector<int>(triangles.faces.size(), 3), 1);
        file << "\n}\n";
    }
    file << "}\n";
}

void writeUsdFrame(std::ostream& file, const Frame& frame, std::optional<std::int64_t> number) {
    Clip clip(file, number);
    file << "#usda 1.0\nover \"World\"\n{\n";
    clip.givePose(frame.tankPose);
    if (frame.particles) {
        file << "over \"Particles\"\n{\n";
        clip.givePoints(*frame.particles);
        clip.give({"int64[]", "ids"}, frame.particles->ids, 1);
        clip.give({"float[]", "widths"}, std::vector{static_cast<float>(2 * frame.radius)}, 1);
        file << "}\n";
    }
    if (frame.surface) {
        file << "over \"Surface\"\n{\n";
        clip.givePoints(*frame.surface);
        clip.give({"int[]", "faceVertexIndices"}, frame.surface->corners, 1);
        clip.give({"int[]", "faceVertexCounts"}, std::vector<int>(frame.surface->corners.size() / 3, 3), 1);
        file << "}\n";
    }
    for (const auto [solid, pose] : frame.solidPoses | std::views::enumerate) {
        fmt::print(file, "over \"{}\"\n{{\n", primOf(solid));
        clip.givePose(pose);
        file << "}\n";
    }
    file << "}\n";
}

} // namespace spindrift
