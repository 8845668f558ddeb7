#include "sim/io/checkpoint.hpp"

#include "sim/io/block_file.hpp"
#include "sim/io/files.hpp"
#include "sim/scene/inputs.hpp"
#include "spindrift/errors.hpp"

#include <fmt/format.h>

#include <ranges>
#include <regex>

namespace spindrift {
namespace {

constexpr std::int64_t wholeFormat = 1;  ///< The state follows the head.
constexpr std::int64_t piecedFormat = 2; ///< It is in a file for each rank.
constexpr std::int64_t mostOutputs = 1000;
constexpr std::int64_t mostPieces = 1 << 20;

std::filesystem::path fileOfPiece(const std::filesystem::path& head, std::int64_t generation, int piece) {
    return fmt::format("{}.{}.{}.piece", head.string(), generation, piece);
}

std::optional<std::string> generationOfPiece(const std::string& name, const std::string& headName) {
    static const std::regex numbered(R"((.*)\.(\d+)\.\d+\.piece)");
    std::smatch match;
    return std::regex_match(name, match, numbered) && match.str(1) == headName ? std::optional(match.str(2))
                                                                               : std::nullopt;
}

void writeState(BlockWriter& writer, const std::function<void(const StateVisitor&)>& visitState) {
    visitState([&](const char* name, std::vector<std::byte>& bytes) {
        writer.text(name);
        writer.bytes(bytes);
    });
    writer.text("");
}

/// The buffers that are the rest of a file, checked.
struct Piece {
    explicit Piece(BlockReader from) : reader(std::move(from)) {
        for (std::string name = reader.text(); !name.empty(); name = reader.text()) {
            places[name] = reader.pass();
        }
        reader.end();
    }

    [[nodiscard]] BlockReader::Place placeOf(const std::string& name) const {
        reader.require(places.contains(name), fmt::format(R"(without its "{}")", name));
        return places.at(name);
    }

    BlockReader reader;
    std::map<std::string, BlockReader::Place> places;
};

/// A piece is opened when it is first needed, so that a rank reads only those that it shares in.
class FiledState final : public StoredState {
public:
    explicit FiledState(BlockReader whole) : hashes_(1) { opened_.try_emplace(0, std::move(whole)); }
    FiledState(std::filesystem::path head, std::int64_t generation, std::vector<std::uint64_t> hashes)
        : head_(std::move(head)), generation_(generation), hashes_(std::move(hashes)) {}

    [[nodiscard]] int pieceCount() const override { return static_cast<int>(hashes_.size()); }

    [[nodiscard]] std::vector<std::string> namesIn(int piece) const override {
        return {std::from_range, open(piece).places | std::views::keys};
    }

    [[nodiscard]] std::size_t bytesOf(int piece, const std::string& name) const override {
        return open(piece).placeOf(name).length;
    }

    void read(int piece, const std::string& name, std::size_t start, std::span<std::byte> target) const override {
        open(piece).reader.readAt(open(piece).placeOf(name).start + start, target);
    }

private:
    Piece& open(int piece) const {
        if (!opened_.contains(piece)) {
            Piece read{BlockReader(fileOfPiece(head_, generation_, piece))};
            read.reader.require(read.reader.hash() == hashes_.at(piece), "a piece of another checkpoint");
            opened_.emplace(piece, std::move(read));
        }
        return opened_.at(piece);
    }

    std::filesystem::path head_;
    std::int64_t generation_ = 0;
    std::vector<std::uint64_t> hashes_;
    mutable std::map<int, Piece> opened_;
};

void writeHead(BlockWriter& writer, const Checkpoint& checkpoint, std::int64_t format) {
    writer.number(format);
    writer.text(checkpoint.fingerprint);
    writer.number(checkpoint.spacing);
    writer.number(checkpoint.horizon);
    writer.number(std::int64_t{checkpoint.precision == Precision::Double ? 1 : 0});
    writer.number(std::ssize(checkpoint.outputs));
    for (const auto& [name, mark] : checkpoint.outputs) {
        writer.text(name);
        writer.number(mark.count);
        writer.number(mark.bytes);
    }
}

} // namespace

bool isCheckpointPiece(const std::string& name, const std::string& headName) {
    return generationOfPiece(name, headName).has_value();
}

// The new pieces have new names, and the head that names them is replaced only once all are on the disk.
void writeCheckpoint(const Checkpoint& checkpoint, const Ranks& ranks,
                     const std::function<void(const StateVisitor&)>& visitState) {
    const std::filesystem::path head = checkpoint.file;
    std::uint64_t hash = 0;
    if (!ranks.isAlone()) {
        replaceFile(fileOfPiece(head, checkpoint.generation, ranks.index()), Durability::OnDisk,
                    [&](std::ostream& stream) {
                        BlockWriter writer(stream);
                        writeState(writer, visitState);
                        hash = writer.hash();
                    });
    }
    const std::vector<std::uint64_t> hashes = ranks.gather(hash);
    if (ranks.isFirst()) {
        replaceFile(head, Durability::OnDisk, [&](std::ostream& stream) {
            BlockWriter writer(stream);
            writeHead(writer, checkpoint, ranks.isAlone() ? wholeFormat : piecedFormat);
            if (ranks.isAlone()) {
                writeState(writer, visitState);
                return;
            }
            writer.number(checkpoint.generation);
            writer.number(std::ssize(hashes));
            for (const std::uint64_t each : hashes) {
                writer.number(each);
            }
        });
        const std::string current = ranks.isAlone() ? "" : fmt::to_string(checkpoint.generation);
        prepareFolder(std::filesystem::absolute(head).parent_path(), true, [&](const std::string& name) {
            return generationOfPiece(name, head.filename()).value_or(current) != current;
        });
    }
    ranks.meet();
}

Checkpoint readCheckpoint(const std::filesystem::path& file) {
    BlockReader reader(file);
    const std::int64_t format = reader.count();
    if (format != wholeFormat && format != piecedFormat) {
        throw InputError(fmt::format("{} has format {}, and this Spindrift reads up to {}; use a later one",
                                     file.string(), format, piecedFormat));
    }
    Checkpoint checkpoint;
    checkpoint.file = file.string();
    checkpoint.fingerprint = reader.text();
    checkpoint.spacing = reader.number(0.0, 1e30);
    checkpoint.horizon = reader.number(0.0, 1e30);
    checkpoint.precision = reader.count(1) == 1 ? Precision::Double : Precision::Single;
    for (std::int64_t left = reader.count(mostOutputs); left > 0; --left) {
        OutputMark& mark = checkpoint.outputs[reader.text()];
        mark = {reader.count(), reader.count()};
    }
    if (format == wholeFormat) {
        checkpoint.state = std::make_shared<FiledState>(std::move(reader));
        return checkpoint;
    }
    checkpoint.generation = reader.count(INT64_MAX / 2);
    std::vector<std::uint64_t> hashes;
    for (auto left = reader.number<std::int64_t>(2, mostPieces); left > 0; --left) {
        hashes.push_back(reader.number<std::uint64_t>(0, UINT64_MAX));
    }
    reader.end();
    checkpoint.state = std::make_shared<FiledState>(file, checkpoint.generation, std::move(hashes));
    return checkpoint;
}

Scene sceneAfter(const Checkpoint& checkpoint, const std::string& fileOrPreset, SceneOptions options,
                 Precision precision) {
    if (precision != checkpoint.precision) {
        throw InputError(fmt::format("{} needs --precision {}", checkpoint.file,
                                     checkpoint.precision == Precision::Double ? "double" : "single"));
    }
    options.overrides.push_back(fmt::format("time.horizon={}", checkpoint.horizon));
    options.spacing = checkpoint.spacing;
    Scene scene = loadScene(fileOrPreset, options);
    std::string difference = physicsDifference(checkpoint.fingerprint, fingerprintOf(scene));
    if (difference.empty() && scene.solver == "procedural") { // It takes a step for each frame.
        difference = differenceIn({"time.fps"}, checkpoint.fingerprint, scene.text);
    }
    if (!difference.empty()) {
        throw InputError(fmt::format("{} is of other physics: {}", checkpoint.file, difference));
    }
    return scene;
}

} // namespace spindrift
