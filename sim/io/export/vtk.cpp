#include "sim/io/export/formats.hpp"
#include "sim/io/files.hpp"

#include <fmt/ostream.h>

#include <ranges>

namespace spindrift {
namespace {

constexpr std::string_view seriesEnd = "</Collection>\n</VTKFile>\n";

/// An XML file whose arrays follow its markup, raw. Their sizes have 64 bits, so they may pass 4 GiB.
class VtkFile {
public:
    VtkFile(std::ostream& file, std::string_view type) : file_(file), type_(type) {
        fmt::print(file,
                   R"(<VTKFile type="{}" version="1.0" byte_order="LittleEndian" header_type="UInt64">)"
                   "\n",
                   type);
    }

    /// The values must last until finish().
    template <class T>
    void array(std::string_view name, int components, const std::vector<T>& values) {
        fmt::print(file_,
                   R"(<DataArray type="{}{}" Name="{}" NumberOfComponents="{}" format="appended" offset="{}"/>)"
                   "\n",
                   std::is_integral_v<T> ? "Int" : "Float", 8 * sizeof(T), name, components, offset_);
        offset_ += sizeof(std::uint64_t) + arrays_.emplace_back(std::as_bytes(std::span(values))).size();
    }

    void attributes(const std::vector<Attribute>& all) {
        for (const Attribute& attribute : all) {
            array(attribute.name, attribute.components, attribute.values);
        }
    }

    void finish() {
        fmt::print(file_, "</Piece>\n</{}>\n<AppendedData encoding=\"raw\">_", type_);
        for (const std::span<const std::byte> bytes : arrays_) {
            const std::uint64_t size = bytes.size();
            writeBytes(file_, std::span(&size, 1));
            writeBytes(file_, bytes);
        }
        file_ << "\n</AppendedData>\n</VTKFile>\n";
    }

private:
    std::ostream& file_;
    std::string_view type_;
    std::vector<std::span<const std::byte>> arrays_;
    std::uint64_t offset_ = 0;
};

std::string entryOf(double time, const std::string& frame) {
    return fmt::format("<DataSet timestep=\"{:.12g}\" file=\"{}\"/>\n", time, frame);
}

std::string extentOf(const ExportedCells& set, Range layers) {
    return fmt::format("0 {} 0 {} {} {}", set.cells.x - 1, set.cells.y - 1, layers.first,
                       layers.first + layers.count - 1);
}

std::string placingOf(const ExportedCells& set) {
    return fmt::format(R"(Origin="{} {} {}" Spacing="{} {} {}")", set.firstCenter.x, set.firstCenter.y,
                       set.firstCenter.z, set.pitch.x, set.pitch.y, set.pitch.z);
}

void declare(std::ostream& file, std::string_view type, std::string_view name, int components) {
    fmt::print(file, "<PDataArray type=\"{}\" Name=\"{}\" NumberOfComponents=\"{}\"/>\n", type, name, components);
}

void declare(std::ostream& file, const std::vector<Attribute>& attributes) {
    for (const Attribute& attribute : attributes) {
        declare(file, "Float32", attribute.name, attribute.components);
    }
}

} // namespace

// A particle is a cell of its own, so that ParaView draws it and can pick it.
void writeVtp(std::ostream& file, const ExportedPoints& set, bool isMesh) {
    const auto cellCount = static_cast<int>(isMesh ? set.corners.size() / 3 : set.size());
    const std::vector<int> own(std::from_range, std::views::iota(0, isMesh ? 0 : cellCount));
    const std::vector<int> ends(std::from_range,
                                std::views::iota(1, cellCount + 1) |
                                    std::views::transform([&](int cell) { return isMesh ? 3 * cell : cell; }));
    const char* kind = isMesh ? "Polys" : "Verts";
    VtkFile vtk(file, "PolyData");
    fmt::print(file, "<PolyData>\n<Piece NumberOfPoints=\"{}\" NumberOf{}=\"{}\">\n<PointData{}>\n", set.size(), kind,
               cellCount, isMesh ? " Normals=\"normal\"" : "");
    if (!isMesh) {
        vtk.array("id", 1, set.ids);
    }
    vtk.attributes(set.attributes);
    file << "</PointData>\n<Points>\n";
    const std::vector<double> wide = set.widePositions();
    set.needsDoubles() ? vtk.array("position", 3, wide) : vtk.array("position", 3, set.positions);
    fmt::print(file, "</Points>\n<{}>\n", kind);
    vtk.array("connectivity", 1, isMesh ? set.corners : own);
    vtk.array("offsets", 1, ends);
    fmt::print(file, "</{}>\n", kind);
    vtk.finish();
}

void writeVti(std::ostream& file, const ExportedCells& set) {
    const std::string extent = extentOf(set, piecedLayers(set.layers));
    VtkFile vtk(file, "ImageData");
    fmt::print(file, "<ImageData WholeExtent=\"{0}\" {1}>\n<Piece Extent=\"{0}\">\n<PointData>\n", extent,
               placingOf(set));
    vtk.attributes(set.attributes);
    file << "</PointData>\n";
    vtk.finish();
}

void writePvtp(std::ostream& file, const ExportedPoints& set, bool isMesh, const std::vector<std::string>& pieces) {
    fmt::print(file, "<VTKFile type=\"PPolyData\" version=\"1.0\">\n<PPolyData>\n<PPointData{}>\n",
               isMesh ? " Normals=\"normal\"" : "");
    if (!isMesh) {
        declare(file, "Int32", "id", 1);
    }
    declare(file, set.attributes);
    file << "</PPointData>\n<PPoints>\n";
    declare(file, set.needsDoubles() ? "Float64" : "Float32", "position", 3);
    file << "</PPoints>\n";
    for (const std::string& piece : pieces) {
        fmt::print(file, "<Piece Source=\"{}\"/>\n", piece);
    }
    file << "</PPolyData>\n</VTKFile>\n";
}

void writePvti(std::ostream& file, const ExportedCells& set, const std::vector<std::string>& pieces) {
    fmt::print(file,
               "<VTKFile type=\"PImageData\" version=\"1.0\">\n<PImageData WholeExtent=\"{}\" {}>\n<PPointData>\n",
               extentOf(set, {0, set.layers.total}), placingOf(set));
    declare(file, set.attributes);
    file << "</PPointData>\n";
    for (int rank = 0; rank < std::ssize(pieces); ++rank) {
        fmt::print(file, "<Piece Extent=\"{}\" Source=\"{}\"/>\n",
                   extentOf(set, piecedLayers(set.layers.ofRank(rank, set.layers.rankCount))), pieces[rank]);
    }
    file << "</PImageData>\n</VTKFile>\n";
}

VtkSeries::VtkSeries(std::filesystem::path file, const std::vector<std::pair<double, std::string>>& frames)
    : file_(std::move(file)) {
    std::string body = "<VTKFile type=\"Collection\" version=\"1.0\">\n<Collection>\n";
    for (const auto& [time, frame] : frames) {
        body += entryOf(time, frame);
    }
    bodyBytes_ = body.size();
    replaceFile(file_, Durability::Cached, [&](std::ostream& stream) { stream << body << seriesEnd; });
}

void VtkSeries::add(double time, const std::string& frame) {
    const std::string entry = entryOf(time, frame);
    replaceTail(file_, bodyBytes_, seriesEnd, entry + std::string(seriesEnd));
    bodyBytes_ += entry.size();
}

} // namespace spindrift
