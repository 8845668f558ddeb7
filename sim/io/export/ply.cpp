#include "sim/io/export/formats.hpp"
#include "sim/io/files.hpp"

#include <fmt/ostream.h>

namespace spindrift {

// A vector is three properties, named by its first letter: vx, vy and vz.
void writePly(std::ostream& file, const ExportedPoints& set, bool isMesh) {
    fmt::print(file, "ply\nformat binary_little_endian 1.0\nelement vertex {}\n", set.size());
    fmt::print(file, "property {0} x\nproperty {0} y\nproperty {0} z\n", set.needsDoubles() ? "double" : "float");
    for (const Attribute& attribute : set.attributes) {
        for (int component = 0; component < attribute.components; ++component) {
            fmt::print(file, "property float {}\n",
                       attribute.components == 1 ? attribute.name : std::string{attribute.name[0], "xyz"[component]});
        }
    }
    fmt::print(file, "{}element face {}\nproperty list uchar int vertex_indices\nend_header\n",
               isMesh ? "" : "property int id\n", set.corners.size() / 3);
    const std::vector<double> wide = set.widePositions();
    std::vector<std::byte> rows;
    const auto add = [&](const auto& values, std::size_t first, std::size_t count) {
        rows.append_range(std::as_bytes(std::span(values).subspan(first, count)));
    };
    for (std::size_t point = 0; point < set.size(); ++point) {
        set.needsDoubles() ? add(wide, 3 * point, 3) : add(set.positions, 3 * point, 3);
        for (const Attribute& attribute : set.attributes) {
            add(attribute.values, point * attribute.components, attribute.components);
        }
        add(set.ids, isMesh ? 0 : point, isMesh ? 0 : 1);
    }
    for (std::size_t corner = 0; corner < set.corners.size(); corner += 3) {
        rows.push_back(std::byte{3});
        add(set.corners, corner, 3);
    }
    writeBytes(file, std::span(rows));
}

} // namespace spindrift
