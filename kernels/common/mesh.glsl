// Triangle meshes, in two forms. A field, baked near the surface, gives the nearest slab at the cost of two loads. A
// tree gives the nearest point exactly, so that no move can cross a triangle. Needs walls.glsl.
//
// A mesh's Shape has the field's corner in a, (its header in meshIndex, the pitch of its cells, 1 / that) in b, and its
// least thickness as the radius. sim/geometry/baked_meshes.cpp writes the tables.
#include "common/triangle.glsl"

LOOKUP(int, meshIndex);
LOOKUP(vec4, meshData);

// A header holds the field's size in cells, and then these.
CONSTANT int firstCellEntry = 3; // in meshIndex: 2 times a sample's place, plus 1 if a brick of them starts there
CONSTANT int nodeCountEntry = 4;
CONSTANT int firstLinkEntry = 5;     // in meshIndex: for each node, its skip, its first triangle and their count
CONSTANT int firstBoxEntry = 6;      // in meshData: two corners for each node
CONSTANT int firstTriangleEntry = 7; // in meshData: three corners each
CONSTANT int meshHeaderSize = 8;

CONSTANT int brickSide = 4;
CONSTANT int farCell = -1;
CONSTANT int deepCell = -2;

// A wall as it is near a point: the plane of its nearer side, and how thick it is behind that.
struct Slab {
    vec4 plane;
    real thickness;
};

// The same slab from a point at an offset, which may be on its other side.
PURE Slab shifted(Slab slab, vec3 offset) {
    slab.plane.w += dot(vec3(slab.plane), offset);
    if (slab.plane.w < real(-0.5) * slab.thickness) {
        slab.plane = -vec4(vec3(slab.plane), slab.plane.w + slab.thickness);
    }
    return slab;
}

FUNC int meshEntry(Shape mesh, int entry) {
    return load(meshIndex, int(mesh.b.x) + entry);
}

// Out of reach the distance is only a lower bound: wallReach, plus the distance from the field.
BULKY Slab slabOfMesh(Shape mesh, vec3 point) {
    ivec3 size = ivec3(meshEntry(mesh, 0), meshEntry(mesh, 1), meshEntry(mesh, 2));
    vec3 at = (point - mesh.a) * mesh.b.z;
    vec3 within = clamp(at, vec3(real(0)), vec3(size));
    ivec3 cell = clamp(ivec3(within), ivec3(0), size - 1);
    int code = at != within
                   ? farCell
                   : load(meshIndex, meshEntry(mesh, firstCellEntry) + cell.x + size.x * (cell.y + size.y * cell.z));
    Slab slab;
    if (code < 0) {
        slab.plane =
            vec4(real(0), real(0), real(1), code == farCell ? wallReach + mesh.b.y * length(at - within) : -wallReach);
        slab.thickness = real(4) * wallReach;
        return slab;
    }
    int side = code % 2 == 1 ? brickSide : 1;
    vec3 fine = (at - vec3(cell)) * real(side);
    ivec3 part = min(ivec3(fine), ivec3(side - 1));
    vec4 baked = load(meshData, code / 2 + part.x + side * (part.y + side * part.z));
    real stretch = length(vec3(baked)); // 1 + the thickness over wallReach
    slab.plane = vec4(vec3(baked) * (real(1) / stretch), baked.w);
    slab.thickness = max(stretch - real(1), real(0)) * wallReach;
    return shifted(slab, (fine - vec3(part) - real(0.5)) * (side == 1 ? mesh.b.y : mesh.b.y / real(brickSide)));
}

// The plane that faces a point from the nearest triangle, or one at `radius` with no normal if there is none so near.
BULKY vec4 nearestOnMesh(Shape mesh, vec3 point, real radius) {
    int links = meshEntry(mesh, firstLinkEntry);
    int boxes = meshEntry(mesh, firstBoxEntry);
    int nodes = meshEntry(mesh, nodeCountEntry);
    vec4 plane = vec4(vec3(real(0)), radius);
    for (int node = 0; node < nodes;) {
        vec3 low = vec3(load(meshData, boxes + 2 * node));
        if (length(point - clamp(point, low, vec3(load(meshData, boxes + 2 * node + 1)))) >= plane.w) {
            node = load(meshIndex, links + 3 * node);
            continue;
        }
        int corner = meshEntry(mesh, firstTriangleEntry) + 3 * load(meshIndex, links + 3 * node + 1);
        for (int left = load(meshIndex, links + 3 * node + 2); left > 0; --left, corner += 3) {
            vec3 away = point - nearestOnTriangle(vec3(load(meshData, corner)), vec3(load(meshData, corner + 1)),
                                                  vec3(load(meshData, corner + 2)), point);
            real gap = length(away);
            plane = gap < plane.w ? vec4(away / max(gap, real(1e-20)), gap) : plane;
        }
        ++node;
    }
    return plane;
}

// Whether a thin part lies between two points. From a guess on a side with that normal, it seeks where their segment
// meets the slab's middle. In a crease the field may give the other side, and the guess then steps away from that.
BULKY bool isPartedByMesh(Shape mesh, vec3 a, vec3 b, vec3 guess, vec3 normal) {
    for (int attempt = 0; attempt < 4; ++attempt) {
        Slab slab = slabOfMesh(mesh, guess);
        real overMiddle = slab.plane.w + real(0.5) * slab.thickness;
        real overA = overMiddle + dot(vec3(slab.plane), a - guess);
        real overB = overMiddle + dot(vec3(slab.plane), b - guess);
        bool straddled = wallReach > slab.thickness && overA * overB < real(0);
        if (straddled && slab.plane.w < real(0.1) * mesh.b.y) {
            return true;
        }
        if (attempt < 2 && real(0.3) * mesh.b.y > slab.plane.w && abs(dot(vec3(slab.plane), normal)) < real(0.8)) {
            vec3 away = overA < real(0) ? -vec3(slab.plane) : vec3(slab.plane);
            guess += real(0.25) * mesh.b.y * normalize(away - dot(away, normal) * normal);
        } else if (straddled) {
            guess = mix(a, b, overA / (overA - overB));
        } else {
            return false;
        }
    }
    return false;
}
