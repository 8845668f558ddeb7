#include "sim/io/mesh_file.hpp"

#include "sim/geometry/mesh_polygon.hpp"
#include "sim/io/files.hpp"
#include "spindrift/errors.hpp"

#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>
#include <istream>

namespace spindrift {
namespace {

constexpr std::size_t mostMebibytes = 1024;
constexpr std::size_t mostTriangles = 10'000'000;
constexpr const char* tooManyTriangles = "a mesh may have at most 10 million triangles; simplify it";

bool isBlank(char letter) {
    return letter == ' ' || letter == '\t';
}

/// Text by lines and words. Its errors name the line.
class Lines {
public:
    Lines(std::string name, std::string_view text) : name_(std::move(name)), text_(text) {}

    /// Lines end with LF, CRLF or CR. False at the end of the text.
    bool next() {
        if (text_.empty()) {
            return false;
        }
        line_ = {text_.begin(), std::ranges::find_if(text_, [](char each) { return each == '\n' || each == '\r'; })};
        text_.remove_prefix(line_.size());
        text_.remove_prefix(text_.starts_with("\r\n") ? 2 : std::min<std::size_t>(text_.size(), 1));
        ++number_;
        return true;
    }

    /// Empty at the end of the line. A backslash there continues it.
    std::string_view word() {
        line_ = {std::ranges::find_if_not(line_, isBlank), line_.end()};
        while (line_.starts_with('\\') && std::ranges::all_of(line_.substr(1), isBlank) && next()) {
            line_ = {std::ranges::find_if_not(line_, isBlank), line_.end()};
        }
        if (line_.empty() || line_[0] == '#') {
            return {};
        }
        const std::string_view word(line_.begin(), std::find_if(line_.begin() + 1, line_.end(), [](char letter) {
                                        return isBlank(letter) || letter == '\\' || letter == '#';
                                    }));
        line_.remove_prefix(word.size());
        return word;
    }

    glm::dvec3 point() { return {coordinate(), coordinate(), coordinate()}; }

    [[nodiscard]] int number() const { return number_; }
    [[noreturn]] void fail(std::string_view cause) const { failAt(number_, cause); }
    [[noreturn]] void failAt(int line, std::string_view cause) const {
        throw InputError(fmt::format("{}:{}: {}", name_, line, cause));
    }

private:
    double coordinate() {
        const std::string_view text = word();
        if (text.empty()) {
            fail("a vertex needs three coordinates");
        }
        const std::optional<double> value = finiteNumberIn(text);
        if (!value) {
            const bool hasComma = text.contains(',');
            fail(fmt::format(R"("{:.40}" is not a finite number{})", text,
                             hasComma ? "; write decimals with a point" : ""));
        }
        return *value;
    }

    std::string name_;
    std::string_view text_;
    std::string_view line_;
    int number_ = 0;
};

/// Hands tinyobjloader one checked face at a time, since it knows no continued lines and tells no line numbers.
/// Positions are taken on the way: it would round them to single precision, and read "1,5" as 1 without a word.
class ObjReader : private std::streambuf {
public:
    explicit ObjReader(Lines lines) : lines_(std::move(lines)) {}

    Triangles read() && {
        tinyobj::callback_t callbacks;
        callbacks.index_cb = [](void* reader, tinyobj::index_t* corners, int count) {
            static_cast<ObjReader*>(reader)->takePolygon({corners, static_cast<std::size_t>(count)});
        };
        std::istream stream(this);
        stream.exceptions(std::ios::badbit);
        tinyobj::LoadObjWithCallback(stream, callbacks, this);

        std::span<const int> rest = corners_;
        for (const auto [line, count] : polygons_) {
            if (const int last = std::ranges::max(rest.first(count)); last >= std::ssize(triangles_.vertices)) {
                lines_.failAt(
                    line, fmt::format("there is no vertex {}; the file has {}", last + 1, triangles_.vertices.size()));
            }
            addPolygon(triangles_, rest.first(count));
            rest = rest.subspan(count);
        }
        return std::move(triangles_);
    }

private:
    struct Polygon {
        int line;
        unsigned corners;
    };

    int_type underflow() override {
        while (lines_.next()) {
            const std::string_view keyword = lines_.word();
            if (keyword == "v") {
                triangles_.vertices.push_back(lines_.point());
            } else if (keyword == "f") {
                copyFace();
                setg(face_.data(), face_.data(), face_.data() + face_.size());
                return 'f';
            }
        }
        return traits_type::eof();
    }

    void copyFace() {
        face_.assign(1, 'f');
        std::size_t count = 0;
        for (std::string_view corner = lines_.word(); !corner.empty(); corner = lines_.word()) {
            const std::string_view vertex = corner.substr(0, corner.find('/'));
            const std::string_view digits = vertex.substr(vertex.starts_with('-') ? 1 : 0);
            const auto isDigit = [](char letter) { return letter >= '0' && letter <= '9'; };
            if (digits.empty() || digits.size() > 9 || !std::ranges::all_of(digits, isDigit)) {
                lines_.fail(fmt::format(R"("{:.40}" is not the number of a vertex)", corner));
            }
            if (++count > mostPolygonCorners) {
                lines_.fail(fmt::format("a face may have at most {} corners; export triangles", mostPolygonCorners));
            }
            (face_ += ' ') += vertex;
        }
        if (count < 3) {
            lines_.fail("a face needs at least three corners");
        }
        face_ += '\n';
    }

    void takePolygon(std::span<const tinyobj::index_t> corners) {
        for (const tinyobj::index_t& corner : corners) {
            const int given = corner.vertex_index;
            corners_.push_back(given < 0 ? static_cast<int>(triangles_.vertices.size()) + given : given - 1);
            if (corners_.back() < 0) {
                lines_.fail(fmt::format("there is no vertex {}; they count from 1, or back from -1", given));
            }
        }
        polygons_.push_back({lines_.number(), static_cast<unsigned>(corners.size())});
        if (corners_.size() - 2 * polygons_.size() > mostTriangles) {
            lines_.fail(tooManyTriangles);
        }
    }

    Lines lines_;
    std::string face_;
    std::vector<int> corners_;
    std::vector<Polygon> polygons_;
    Triangles triangles_;
};

/// STL gives each face vertices of its own.
Triangles fromCorners(std::vector<glm::dvec3> corners) {
    Triangles triangles{std::move(corners), {}};
    triangles.faces.reserve(triangles.vertices.size() / 3);
    for (int first = 0; first < std::ssize(triangles.vertices); first += 3) {
        triangles.faces.emplace_back(first, first + 1, first + 2);
    }
    return triangles;
}

Triangles readAsciiStl(Lines lines) {
    std::vector<glm::dvec3> corners;
    std::size_t finished = 0;
    bool ended = false;
    while (lines.next()) {
        const std::string_view keyword = lines.word();
        const auto is = [&](std::string_view lowerCase) { return isSameInAnyCase(keyword, lowerCase); };
        if (is("vertex")) {
            corners.push_back(lines.point());
        } else if (is("endloop")) {
            if (corners.size() != finished + 3) {
                lines.fail(fmt::format("a facet needs three vertices, and this has {}", corners.size() - finished));
            }
            finished = corners.size();
        } else if (is("solid") || is("facet") || is("endsolid")) {
            ended = is("endsolid");
        } else if (!keyword.empty() && !is("outer") && !is("endfacet") && !is("color")) {
            lines.fail(fmt::format(R"("{:.40}" is not a word of STL)", keyword));
        }
        if (corners.size() > 3 * mostTriangles) {
            lines.fail(tooManyTriangles);
        }
    }
    if (!ended || finished != corners.size()) {
        lines.fail(R"(the file is cut short: it must end with a whole facet and "endsolid")");
    }
    return fromCorners(std::move(corners));
}

constexpr std::size_t stlHeaderBytes = 84;
constexpr std::size_t stlFacetBytes = 50;

Triangles readBinaryStl(const std::string& name, std::string_view bytes) {
    static_assert(std::endian::native == std::endian::little);
    if (bytes.size() < stlHeaderBytes) {
        throw InputError(fmt::format("{}: the file is cut short within its header, or is not STL", name));
    }
    std::uint32_t count = 0;
    std::memcpy(&count, bytes.data() + stlHeaderBytes - sizeof count, sizeof count);
    if (count > mostTriangles) {
        throw InputError(fmt::format("{}: as binary STL it announces {} triangles; {}", name, count, tooManyTriangles));
    }
    // Some programs pad the end of the file, but room for another facet means that the count is wrong.
    if (const std::size_t held = (bytes.size() - stlHeaderBytes) / stlFacetBytes; held != count) {
        throw InputError(fmt::format("{}: the file is {}: it announces {} triangles and holds {}", name,
                                     held < count ? "cut short" : "damaged", count, held));
    }
    std::vector<glm::dvec3> corners(std::size_t{3} * count);
    for (std::size_t index = 0; index < corners.size(); ++index) {
        glm::vec3 corner;
        const std::size_t offset = stlHeaderBytes + index / 3 * stlFacetBytes + (1 + index % 3) * sizeof corner;
        std::memcpy(&corner, bytes.data() + offset, sizeof corner);
        if (any(isnan(corner)) || any(isinf(corner))) {
            throw InputError(fmt::format("{}: triangle {} has a coordinate that is not finite", name, index / 3 + 1));
        }
        corners[index] = corner;
    }
    return fromCorners(std::move(corners));
}

} // namespace

Triangles readMeshFile(const std::filesystem::path& path) {
    const std::string name = path.string();
    const bool isObj = lowerCaseExtension(path) == ".obj";
    if (!isObj && lowerCaseExtension(path) != ".stl") {
        throw InputError(fmt::format("{}: a mesh must be an .obj or .stl file; export it as one", name));
    }
    std::error_code error;
    if (const std::uintmax_t size = file_size(path, error); !error && size > mostMebibytes << 20) {
        throw InputError(fmt::format("{}: a mesh may be at most {} MiB; simplify it", name, mostMebibytes));
    }
    const std::string bytes = readBytes(path, mostMebibytes, "a mesh");
    const std::string_view text = withoutByteOrderMark(bytes);
    if (text.empty()) {
        throw InputError(fmt::format("{}: the file is empty", name));
    }
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        throw InputError(fmt::format("{}: this is UTF-16; save it as UTF-8", name));
    }
    Triangles triangles;
    if (isObj) {
        triangles = ObjReader(Lines(name, text)).read();
    } else if (bytes.find('\0') < stlHeaderBytes + stlFacetBytes) {
        // Binary files may begin with "solid" too, but their count or first facet has a zero byte, which text has not.
        triangles = readBinaryStl(name, bytes);
    } else {
        triangles = readAsciiStl(Lines(name, text));
    }
    if (triangles.faces.empty()) {
        throw InputError(fmt::format("{}: the file has no faces; export the surface as polygons", name));
    }
    return triangles;
}

} // namespace spindrift
