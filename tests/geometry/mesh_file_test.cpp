#include "sim/io/mesh_file.hpp"

#include "sim/io/files.hpp"
#include "spindrift/errors.hpp"
#include "tests/support/files.hpp"

#include <gmock/gmock.h>

#include <array>
#include <bit>
#include <limits>
#include <locale>

namespace spindrift::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string corners = "v 0 0 0\nv 1.5 0 0\nv 0 1 0\n";
const std::string facet =
    "facet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 1.5 0 0\nvertex 0 1 0\nendloop\nendfacet\n";

/// One triangle, under a header that begins as text does.
std::string binaryStl(std::uint32_t announced, float x = 1.5F) {
    const auto count = std::bit_cast<std::array<char, 4>>(announced);
    const auto numbers = std::bit_cast<std::array<char, 48>>(std::array<float, 12>{0, 0, 0, 0, 0, 0, x, 0, 0, 0, 1, 0});
    return "solid" + std::string(75, ' ') + std::string(count.data(), 4) + std::string(numbers.data(), 48) + "ab";
}

class MeshFile : public testing::Test {
protected:
    [[nodiscard]] std::filesystem::path write(const std::string& name, const std::string& contents) const {
        writeFile(folder_.path() / name, contents);
        return folder_.path() / name;
    }

    static std::string refusal(const std::filesystem::path& path) {
        try {
            readMeshFile(path);
        } catch (const InputError& error) {
            return error.what();
        }
        return "accepted";
    }

private:
    TemporaryFolder folder_;
};

TEST_F(MeshFile, ReadsOneTriangleHoweverItIsWritten) {
    const std::pair<std::string, std::string> files[] = {
        {"plain.obj", corners + "f 1 2 3"},
        {"WINDOWS.OBJ", "\xEF\xBB\xBFv 0 0 0\r\nmtllib gone.mtl\r\nv\t+1.5 0 0\r\nv 0 1 0\r\nf 1 \\\r\n 2\\\r\n3\r\n"},
        {"relative.obj", corners + "# C:\\models\\\nvn 0 0 1\nf -3//1 -2/1/1 -1/1 # last\n"},
        {"faces_first.obj", "f 1 2 3\n" + corners},
        {"text.stl", "\xEF\xBB\xBFSOLID a\nendsolid\nsolid b\n" + facet + "endsolid b"},
        {"binary.STL", binaryStl(1)},
        {"marked.stl", "\xEF\xBB\xBF" + binaryStl(1).substr(3)},
    };
    for (const auto& [name, contents] : files) {
        SCOPED_TRACE(name);
        const Triangles triangles = readMeshFile(write(name, contents));
        EXPECT_THAT(triangles.vertices, ElementsAre(glm::dvec3(0), glm::dvec3(1.5, 0, 0), glm::dvec3(0, 1, 0)));
        EXPECT_THAT(triangles.faces, ElementsAre(glm::ivec3(0, 1, 2)));
    }
}

TEST_F(MeshFile, CutsAConcavePolygonWithoutOverlap) {
    const std::string letterU = "v 0 0 0\nv 3 0 0\nv 3 0 3\nv 2 0 3\nv 2 0 1\nv 1 0 1\nv 1 0 3\nv 0 0 3\n";
    for (const char* face : {"f 1 2 3 4 5 6 7 8", "f 5 4 3 2 1 8 7 6"}) {
        const Mesh mesh(readMeshFile(write("u.obj", letterU + face)), Inside::Auto);
        EXPECT_EQ(mesh.report().triangles, 6);
        EXPECT_DOUBLE_EQ(mesh.report().area, 7);
    }
}

TEST_F(MeshFile, IgnoresALocaleWithDecimalCommas) {
    struct Commas : std::numpunct<char> {
        Commas() : std::numpunct<char>(1) {}
        [[nodiscard]] char do_decimal_point() const override { return ','; }
    } commas;
    const std::filesystem::path path = write("a.obj", corners + "f 1 2 3");
    const std::locale before = std::locale::global(std::locale(std::locale::classic(), &commas));
    EXPECT_NO_THROW(EXPECT_EQ(readMeshFile(path).vertices[1].x, 1.5));
    std::locale::global(before);
}

TEST_F(MeshFile, SaysWhereAndWhyItRefusesAFile) {
    std::string hugeFace = "f";
    for (int corner = 0; corner <= 10'000; ++corner) {
        hugeFace += " 1";
    }
    const std::array<std::string, 3> cases[] = {
        {"a.obj", corners + "v 0,5 1 2", R"(:4: "0,5" is not a finite number; write decimals with a point)"},
        {"a.obj", "v 0 \\\n0 0\nv nan 0 0", R"(:3: "nan" is not a finite number)"},
        {"a.obj", "v 1e999 0 0", R"(:1: "1e999" is not a finite number)"},
        {"a.obj", "v 0 0", ":1: a vertex needs three coordinates"},
        {"a.obj", corners + "f 1 2 4\n\n", ":4: there is no vertex 4"},
        {"a.obj", corners + "f 0 1 2", ":4: there is no vertex 0"},
        {"a.obj", corners + "f 1 2 -4", ":4: there is no vertex -4"},
        {"a.obj", corners + "f 1 2 4294967299", R"(:4: "4294967299" is not the number of a vertex)"},
        {"a.obj", corners + "f 1 2", ":4: a face needs at least three corners"},
        {"a.obj", corners + hugeFace, ":4: a face may have at most 10000 corners"},
        {"a.obj", corners, ": the file has no faces"},
        {"a.obj", "", ": the file is empty"},
        {"a.obj", "\xFF\xFEv", ": this is UTF-16"},
        {"a.ply", "ply", ": a mesh must be an .obj or .stl file"},
        {"a.stl", "solid\n" + facet, ":8: the file is cut short"},
        {"a.stl", "solid\nvertex 0,5 0 0", R"(:2: "0,5" is not a finite number)"},
        {"a.stl", "solid\nvertex 0 0 0\nendloop", ":3: a facet needs three vertices"},
        {"a.stl", "<html>", R"(:1: "<html>" is not a word of STL)"},
        {"a.stl", binaryStl(2), ": the file is cut short: it announces 2 triangles and holds 1"},
        {"a.stl", binaryStl(1).substr(0, 83), ": the file is cut short"},
        {"a.stl", binaryStl(0), ": the file is damaged"},
        {"a.stl", binaryStl(10'000'001), ": as binary STL it announces 10000001 triangles; a mesh may have at most"},
        {"a.stl", binaryStl(20'000'001), ": as binary STL it announces 20000001 triangles; a mesh may have at most"},
        {"a.stl", binaryStl(1, std::numeric_limits<float>::infinity()), ": triangle 1 has a coordinate that is not"},
    };
    for (const auto& [name, contents, cause] : cases) {
        EXPECT_THAT(refusal(write(name, contents)), HasSubstr(name + cause));
    }
    EXPECT_THAT(refusal("absent.obj"), HasSubstr("absent.obj: cannot read it"));
}

TEST_F(MeshFile, RefusesMoreThanAGibibyteUnread) {
    const std::filesystem::path path = write("huge.obj", "");
    resize_file(path, (1U << 30) + 1);
    EXPECT_THAT(refusal(path), HasSubstr("at most 1024 MiB; simplify it"));
}

} // namespace
} // namespace spindrift::test
