#include "sim/geometry/mesh.hpp"

#include "sim/io/mesh_file.hpp"
#include "spindrift/errors.hpp"
#include "tests/support/files.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <numbers>
#include <random>

namespace spindrift::test {
namespace {

using glm::dvec2;
using glm::dvec3;
using glm::dvec4;
using testing::ElementsAre;

/// The last two faces are the top. `shift` chooses the diagonals.
Triangles withBox(Triangles triangles, dvec3 low, dvec3 high, int shift = 0) {
    const int first = static_cast<int>(triangles.vertices.size());
    for (int corner = 0; corner < 8; ++corner) {
        triangles.vertices.push_back(mix(low, high, glm::bvec3(corner & 1, corner & 2, corner & 4)));
    }
    const glm::ivec4 sides[] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    for (const glm::ivec4 side : sides) {
        triangles.faces.push_back(first + glm::ivec3(side[shift], side[shift + 1], side[shift + 2]));
        triangles.faces.push_back(first + glm::ivec3(side[shift], side[shift + 2], side[(shift + 3) % 4]));
    }
    return triangles;
}

Triangles cube() {
    return withBox({}, dvec3(0), dvec3(1));
}

Triangles reversed(Triangles triangles, std::size_t every = 1) {
    for (std::size_t face = 0; face < triangles.faces.size(); face += every) {
        std::swap(triangles.faces[face].x, triangles.faces[face].y);
    }
    return triangles;
}

std::vector<dvec3> lattice(dvec3 first, double spacing, glm::ivec3 counts) {
    std::vector<dvec3> points(static_cast<std::size_t>(counts.x) * counts.y * counts.z);
    for (int index = 0; index < std::ssize(points); ++index) {
        const glm::ivec3 cell(index % counts.x, index / counts.x % counts.y, index / counts.x / counts.y);
        points[index] = first + spacing * dvec3(cell);
    }
    return points;
}

std::vector<dvec3> scattered(const Bounds& bounds, int count) {
    std::mt19937 random(1);
    std::uniform_real_distribution<double> share;
    std::vector<dvec3> points(count);
    for (dvec3& point : points) {
        point = bounds.low + bounds.size() * dvec3{share(random), share(random), share(random)};
    }
    return points;
}

double countInside(const Mesh& mesh, const std::vector<dvec3>& points) {
    return static_cast<double>(std::ranges::count_if(points, [&](dvec3 point) { return mesh.contains(point); }));
}

/// From solid angles (Van Oosterom and Strackee 1983), which have nothing in common with ray parity.
double windingNumber(const Triangles& triangles, dvec3 point) {
    double angle = 0;
    for (const glm::ivec3 face : triangles.faces) {
        const dvec3 a = normalize(triangles.vertices[face.x] - point);
        const dvec3 b = normalize(triangles.vertices[face.y] - point);
        const dvec3 c = normalize(triangles.vertices[face.z] - point);
        angle += std::atan2(dot(a, cross(b, c)), 1 + dot(a, b) + dot(b, c) + dot(c, a));
    }
    return angle / (2 * std::numbers::pi);
}

TEST(Mesh, GivesTheDistanceToABoxWhateverItsWinding) {
    const Mesh mesh(reversed(cube(), 3), Inside::Auto);
    EXPECT_EQ(mesh.report().turnedTriangles, 4);
    EXPECT_NEAR(mesh.volume(), 1, 1e-12);
    for (const dvec3 point : lattice(dvec3(-0.5), 0.125, glm::ivec3(17))) {
        const dvec3 beyond = abs(point - 0.5) - 0.5;
        const double expected = length(max(beyond, 0.0)) + std::min(std::max({beyond.x, beyond.y, beyond.z}), 0.0);
        const dvec4 plane = mesh.nearestPlane(point);
        ASSERT_NEAR(plane.w, expected, 1e-12);
        ASSERT_NEAR(length(dvec3(plane)), 1, 1e-12);
        ASSERT_GE(dot(dvec3(plane), point - 0.5), 0);
    }
}

TEST(Mesh, HasNoSlitsWhereRaysHitVerticesAndEdges) {
    Triangles octahedron{{{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}, {}};
    for (int face = 0; face < 8; ++face) {
        octahedron.faces.emplace_back(face % 4, (face + 1) % 4, 4 + face / 4);
    }
    const Mesh mesh(octahedron, Inside::Auto);
    for (const dvec3 point : lattice(dvec3(-1), 0.125, glm::ivec3(17))) {
        const double norm = dot(abs(point), dvec3(1));
        ASSERT_TRUE(norm == 1 || mesh.contains(point) == (norm < 1));
    }
    for (const dvec3 vertex : octahedron.vertices) {
        EXPECT_NEAR(mesh.depthAlong(vertex, -vertex, 9), 2, 1e-12);
        EXPECT_TRUE(mesh.blocks(dvec3(0), 2.0 * vertex));
    }
}

TEST(Mesh, JoinsShellsThatOverlap) {
    const Triangles two = withBox(cube(), {0.25, 0.25, 0.5}, {0.75, 0.75, 2});
    const Mesh mesh(withBox(two, {0, 0, 3}, {1, 1, 4}), Inside::Auto);
    EXPECT_EQ(mesh.report().shells, 3);
    EXPECT_TRUE(mesh.contains({0.5, 0.5, 0.75}));
    EXPECT_THAT(mesh.verticalCrossings({0.5, 0.5, 9}), ElementsAre(dvec2(0, 2), dvec2(3, 4)));
    EXPECT_EQ(mesh.depthAlong({0.5, 0.5, 0}, {0, 0, 1}, 9), 2);
    EXPECT_EQ(mesh.depthAlong({0.5, 0.5, 0}, {0, 0, 1}, 0.5), 0.5);
    EXPECT_EQ(mesh.depthAlong({0.5, 0.5, 2}, {0, 0, 1}, 9), 0);
}

TEST(Mesh, KeepsBodiesClosedThatShareAnEdgeOrAFace) {
    for (const dvec3 low : {dvec3(1, 1, 0), dvec3(0, 0, 1), dvec3(1, 0, 0)}) {
        for (const int shift : {0, 1}) {
            const Mesh mesh(reversed(withBox(cube(), low, low + 1.0, shift), 5), Inside::Auto);
            EXPECT_EQ(mesh.report().openEdges, 0);
            EXPECT_NEAR(mesh.volume(), 2, 1e-12);
            EXPECT_TRUE(mesh.contains(dvec3(0.5)) && mesh.contains(low + 0.5));
            EXPECT_THAT(mesh.verticalCrossings(dvec3(0.5)), ElementsAre(dvec2(0, 1 + low.z)));
        }
    }
}

TEST(Mesh, KeepsAPileOfBlocksClosed) {
    Triangles pile;
    for (const dvec3 low : lattice(dvec3(0), 1, glm::ivec3(3))) {
        pile = withBox(pile, low, low + 1.0);
    }
    const Mesh mesh(pile, Inside::Auto);
    EXPECT_EQ(mesh.report().openEdges, 0);
    EXPECT_NEAR(mesh.volume(), 27, 1e-12);
    EXPECT_EQ(countInside(mesh, lattice(dvec3(0.5), 1, glm::ivec3(3))), 27);
}

TEST(Mesh, DropsDuplicateAndDegenerateFaces) {
    Triangles twice = withBox(reversed(cube()), dvec3(1e-9), dvec3(1));
    twice.faces.emplace_back(0, 8, 1);
    Triangles oneRepeated = cube();
    oneRepeated.faces.push_back(oneRepeated.faces[3]);
    for (const Triangles& triangles : {twice, oneRepeated}) {
        const Mesh mesh(triangles, Inside::Auto);
        EXPECT_EQ(mesh.report().triangles, 12);
        EXPECT_NEAR(mesh.volume(), 1, 1e-12);
    }
}

TEST(Mesh, RefusesTrianglesThatAreNone) {
    EXPECT_THROW(Mesh({}, Inside::Auto), InputError);
    EXPECT_THROW(Mesh({{dvec3(0), dvec3(1), dvec3(2)}, {{0, 1, 2}}}, Inside::Solid), InputError);
    EXPECT_THROW(Mesh({{dvec3(0), dvec3(1), dvec3(2)}, {{0, 1, 3}}}, Inside::Auto), InputError);
    EXPECT_THROW(Mesh(withBox({}, dvec3(0), dvec3(1e300)), Inside::Auto), InputError);
}

TEST(Mesh, MakesAnOpenShellAWallUnlessItIsCapped) {
    Triangles open = cube();
    open.faces.resize(10);
    const Mesh wall(open, Inside::Auto);
    EXPECT_EQ(wall.volume(), 0);
    EXPECT_EQ(wall.nearestPlane({0.5, 0.5, 0.25}), dvec4(0, 0, 1, 0.25));
    EXPECT_EQ(wall.nearestPlane({0.5, 0.5, -0.25}), dvec4(0, 0, -1, 0.25));
    EXPECT_EQ(wall.depthAlong({0.5, 0.5, 0}, {0, 0, 1}, 9), 0);
    EXPECT_TRUE(wall.blocks(dvec3(0.5), {0.5, 0.5, -1}));
    EXPECT_FALSE(wall.blocks(dvec3(0.5), {0.5, 0.5, 2}));

    const Mesh capped(open, Inside::Solid);
    EXPECT_EQ(capped.report().openEdges, 4);
    EXPECT_EQ(capped.report().area, 5);
    EXPECT_NEAR(capped.volume(), 1, 1e-12);
    EXPECT_TRUE(capped.contains(dvec3(0.5)));
    EXPECT_FALSE(Mesh(cube(), Inside::Fluid).contains(dvec3(0.5)));
}

TEST(Mesh, HasATreeThatHoldsEachFaceOnce) {
    const Mesh mesh(withBox(withBox(cube(), dvec3(2), dvec3(3)), dvec3(4), dvec3(5)), Inside::Auto);
    int faces = 0;
    for (int index = 0; index < std::ssize(mesh.tree()); ++index) {
        const Mesh::Node& node = mesh.tree()[index];
        ASSERT_LE(node.count, 4);
        ASSERT_EQ(node.first, faces);
        ASSERT_EQ(node.skip, node.count > 0 ? index + 1 : mesh.tree()[mesh.tree()[index + 1].skip].skip);
        faces += node.count;
    }
    EXPECT_EQ(faces, 36);
}

class SampleMesh : public testing::Test {
protected:
    void SetUp() override {
        if (!exists(sharedFile("meshes"))) {
            GTEST_SKIP() << sharedFile("meshes") << " is absent";
        }
    }

    static Triangles read(const std::string& name) { return readMeshFile(sharedFile("meshes/" + name)); }
};

TEST_F(SampleMesh, EachHasItsPublishedMeasures) {
    const std::tuple<const char*, int, int, double, Bounds> samples[] = {
        {"spot.obj", 5856, 0, 0.718259, {{-0.471552, -0.736784, -0.668909}, {0.471552, 0.953646, 1.049}}},
        {"cube_cup.obj", 28, 0, 0.000424, {{-0.05, -0.05, 0}, {0.05, 0.05, 0.1}}},
        {"mug.obj", 864, 24, 0.000218335, {{-0.041, -0.041, 0}, {0.041, 0.080633, 0.1}}},
        {"round.stl", 1120, 0, 277.915, {{-2.54, -2.54, 0}, {2.54, 2.54, 60.96}}},
        {"plate_holes.STL", 1252, 0, 767362, {{0, 0, 0}, {203.2, 304.8, 12.7}}},
        {"angle_block.STL", 704, 0, 1.14552, {{-0.669291, 0, -1.35198}, {0.669291, 1, 0}}},
        {"wallhole.obj", 66, 0, 1066.67, {{0, 0, -10}, {10, 15, 0}}},
        {"quadknot.obj", 2880, 0, 1.05731e6, {{-149.291, -66.859, -167.229}, {21.4438, 66.8602, 14.0946}}},
        {"rabbit.obj", 1252, 0, 6.64851, {{-1.00261, 0, -1.426}, {1, 4.41361, 1.714}}},
        {"multibody.stl", 32, 0, 0.00742322, {{-0.51079, -0.71881, -0.0519321}, {0.125242, 0.369622, 0.287996}}},
        {"teapot.stl", 894, 64, 0, {{-28.8592, -19.6542, 0.870107}, {34.3105, 19.6542, 30.3514}}},
        {"sphereWithHole.stl", 285, 9, 0, {{0, 0, 0}, {3, 3, 3}}},
    };
    for (const auto& [name, triangles, openEdges, volume, box] : samples) {
        SCOPED_TRACE(name);
        const Mesh mesh(read(name), Inside::Auto);
        EXPECT_EQ(mesh.report().triangles, triangles);
        EXPECT_EQ(mesh.report().openEdges, openEdges);
        EXPECT_NEAR(mesh.volume(), volume, 1e-5 * volume);
        EXPECT_LT(distance(mesh.bounds().low, box.low), 1e-5 * length(box.size()));
        EXPECT_LT(distance(mesh.bounds().high, box.high), 1e-5 * length(box.size()));
    }
    EXPECT_NEAR(Mesh(read("wallhole.obj"), Inside::Auto).report().area, 721.421, 1e-3);
    EXPECT_EQ(Mesh(read("multibody.stl"), Inside::Auto).report().turnedTriangles, 26);
}

TEST_F(SampleMesh, CapsGiveOpenMeshesAnInside) {
    const Mesh sphere(read("sphereWithHole.stl"), Inside::Solid);
    const double spacing = 3.0 / 64;
    EXPECT_NEAR(sphere.volume(), 13.5816, 1e-3);
    EXPECT_NEAR(countInside(sphere, lattice(dvec3(spacing / 2), spacing, glm::ivec3(64))) * std::pow(spacing, 3), 13.58,
                0.05);
    EXPECT_TRUE(Mesh(read("teapot.stl"), Inside::Solid).contains({0, 0, 15}));
}

TEST_F(SampleMesh, TheSquareCupHasNoSlitsOnALatticeThroughItsCorners) {
    const Mesh cup(read("cube_cup.obj"), Inside::Auto);
    EXPECT_EQ(countInside(cup, lattice(cup.bounds().low + 0.00125, 0.0025, glm::ivec3(40))), 27136);
    for (const dvec3 point : lattice(cup.bounds().low, 0.0025, glm::ivec3(41))) {
        const double across = std::max(std::abs(point.x), std::abs(point.y));
        const double depth = std::min({0.05 - across, point.z, 0.1 - point.z, std::max(across - 0.04, 0.01 - point.z)});
        ASSERT_TRUE(std::abs(depth) < 1e-9 || cup.contains(point) == (depth > 0));
    }
}

TEST_F(SampleMesh, ReversingOrMirroringKeepsTheInside) {
    for (const char* name : {"spot.obj", "multibody.stl"}) {
        Triangles triangles = read(name);
        const Mesh mesh(triangles, Inside::Auto);
        const Mesh turned(reversed(triangles), Inside::Auto);
        std::ranges::for_each(triangles.vertices, [](dvec3& vertex) { vertex = -vertex; });
        const Mesh mirrored(triangles, Inside::Auto);
        EXPECT_EQ(mesh.report().turnedTriangles + turned.report().turnedTriangles, mesh.report().triangles);
        for (const dvec3 point : scattered(mesh.bounds(), 5000)) {
            ASSERT_EQ(turned.contains(point), mesh.contains(point));
            ASSERT_EQ(mirrored.contains(-point), mesh.contains(point));
        }
    }
}

TEST_F(SampleMesh, TheRabbitIsSolidWhereItsPartsOverlap) {
    const Triangles triangles = read("rabbit.obj");
    const Mesh rabbit(triangles, Inside::Auto);
    EXPECT_EQ(rabbit.report().shells, 9);
    int overlaps = 0;
    for (const dvec3 point : scattered(rabbit.bounds(), 2000)) {
        const double winding = windingNumber(triangles, point);
        ASSERT_EQ(rabbit.contains(point), winding > 0.5);
        ASSERT_EQ(rabbit.depthAlong(point, normalize(point), 1) > 0, winding > 0.5);
        overlaps += winding > 1.5 ? 1 : 0;
    }
    EXPECT_GT(overlaps, 0);
}

} // namespace
} // namespace spindrift::test
