#include "sim/surface/mesher.hpp"

#include "kernels/draw/kernels.hpp"
#include "sim/surface/cube_cases.hpp"

namespace spindrift {

namespace draw = kernels::draw;

Mesher::Mesher(Device& device, glm::ivec3 cells, glm::vec3 pitch, glm::vec3 zeroAt)
    : device_(device), cells_(cells), pitch_(pitch), zeroAt_(zeroAt), cases_(device.upload(cubeCases())),
      total_(device.allocate<int>(1)) {
    for (Buffer<int>* buffer : {&vertexCounts_, &cornerCounts_, &firstVertices_, &firstCorners_}) {
        *buffer = device.allocate<int>((cells.x + 2) * (cells.y + 2) * (cells.z + 2));
    }
}

double Mesher::bytesFor(const Device& device, double cells) {
    const double nodes = std::pow(std::cbrt(cells) + 2, 3);
    return 4 * sizeof(int) * nodes + static_cast<double>(device.scratchBytes(static_cast<int>(std::min(nodes, 2e9))));
}

template <class Kernel>
Kernel Mesher::kernel() const {
    Kernel made;
    made.cells = cells_;
    made.values = values_;
    made.level = level_;
    if constexpr (requires { made.cases; }) {
        made.cases = cases_;
    }
    return made;
}

void Mesher::find(const Buffer<float>& values, float level, const Buffer<float>& speeds) {
    values_ = values;
    speeds_ = speeds;
    level_ = level;
    auto count = kernel<draw::CountPieces<float>>();
    count.vertexCounts = vertexCounts_;
    count.cornerCounts = cornerCounts_;
    device_.launch(count, vertexCounts_.size());
    const auto place = [&](const Buffer<int>& counts, Buffer<int>& firsts) {
        device_.scan(counts, firsts);
        device_.reduce(Reduction::Sum, counts, total_);
        return device_.download(total_)[0];
    };
    counts_ = {place(vertexCounts_, firstVertices_), place(cornerCounts_, firstCorners_)};
}

void Mesher::writeVertices(View<glm::fvec4> vertices, bool asNormals) const {
    auto place = kernel<draw::PlaceVertices<float>>();
    place.starts = firstVertices_;
    place.pitch = pitch_;
    place.zeroAt = zeroAt_;
    place.asNormals = asNormals ? 1 : 0;
    place.speeds = speeds_;
    place.vertices = vertices;
    device_.launch(place, vertexCount());
}

void Mesher::writePositions(View<glm::fvec4> positions) const {
    writeVertices(positions, false);
}

void Mesher::writeNormals(View<glm::fvec4> normals) const {
    writeVertices(normals, true);
}

void Mesher::writeCorners(View<int> corners) const {
    auto join = kernel<draw::JoinVertices<float>>();
    join.starts = firstCorners_;
    join.firstVertices = firstVertices_;
    join.corners = corners;
    device_.launch(join, cornerCount());
}

} // namespace spindrift
