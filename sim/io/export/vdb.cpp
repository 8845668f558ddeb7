#include "sim/io/export/formats.hpp"

#ifdef SPINDRIFT_VDB
// Its templates have static members that the shared library fills in, so they must not be hidden.
#pragma GCC visibility push(default)
#include <openvdb/io/Stream.h>
#include <openvdb/openvdb.h>
#pragma GCC visibility pop
#endif

namespace spindrift {

#ifdef SPINDRIFT_VDB

namespace {

/// Cells that hold zero are left out.
template <class Grid>
Grid::Ptr gridOf(const ExportedCells& set, const auto& valueAt) {
    const typename Grid::Ptr grid = Grid::create();
    auto accessor = grid->getAccessor();
    std::size_t index = 0;
    const Range layers = set.layers.owned();
    for (int z = layers.first; z < layers.first + layers.count; ++z) {
        for (int y = 0; y < set.cells.y; ++y) {
            for (int x = 0; x < set.cells.x; ++x) {
                if (const typename Grid::ValueType value = valueAt(index++); value != grid->background()) {
                    accessor.setValue({x, y, z}, value);
                }
            }
        }
    }
    return grid;
}

} // namespace

bool canWriteVdb() {
    return true;
}

void writeVdb(std::ostream& file, const ExportedCells& set) {
    openvdb::initialize();
    const auto placing = std::make_shared<openvdb::math::Transform>(std::make_shared<openvdb::math::ScaleTranslateMap>(
        openvdb::Vec3d(set.pitch.x, set.pitch.y, set.pitch.z),
        openvdb::Vec3d(set.firstCenter.x, set.firstCenter.y, set.firstCenter.z)));
    openvdb::GridCPtrVec grids;
    for (const Attribute& attribute : set.attributes) {
        const std::vector<float>& values = attribute.values;
        openvdb::GridBase::Ptr grid;
        if (attribute.components == 3) {
            grid = gridOf<openvdb::Vec3SGrid>(set, [&](std::size_t cell) { return openvdb::Vec3s(&values[3 * cell]); });
        } else {
            grid = gridOf<openvdb::FloatGrid>(set, [&](std::size_t cell) { return values[cell]; });
        }
        // Blender's volume shader looks for these names.
        grid->setName(attribute.name == "smoke" ? "density" : attribute.name);
        grid->setGridClass(attribute.name == "smoke" ? openvdb::GRID_FOG_VOLUME : openvdb::GRID_UNKNOWN);
        grid->setTransform(placing);
        grids.push_back(grid);
    }
    openvdb::io::Stream(file).write(grids);
}

#else

bool canWriteVdb() {
    return false;
}

void writeVdb(std::ostream& /*file*/, const ExportedCells& /*set*/) {
    throw std::logic_error("this build has no OpenVDB");
}

#endif

} // namespace spindrift
