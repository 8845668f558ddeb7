// How the faces of a welded mesh hang together, and the repairs that follow from it.
#pragma once

#include "sim/geometry/mesh.hpp"

namespace spindrift {

/// A patch is a set of faces joined by edges that have exactly two faces. A shell is a set of patches joined by their
/// rims, so a patch that is closed in itself is a shell of its own.
struct Shells {
    struct Face {
        int patch = -1;
        bool reversed = false; ///< Against the first face of its patch.
    };
    struct Patch {
        int shell = 0;
        bool isWholeShell = true;
        bool isOpen = false; ///< Whether its shell is.
    };
    /// An odd number of the shell's faces meet here.
    struct OpenEdge {
        int shell = 0;
        int from = 0;
        int to = 0;
    };

    std::vector<Face> faces;
    std::vector<Patch> patches;
    std::vector<OpenEdge> openEdges;
    int count = 0;
};

Shells findShells(const Triangles& triangles);

/// Keeps one of each set of faces with the same corners, or none where they part two bodies that touch.
void dropDuplicates(Triangles& triangles);

/// Appends faces that close every loop of open edges.
void capHoles(Triangles& triangles, const std::vector<Shells::OpenEdge>& openEdges);

} // namespace spindrift
