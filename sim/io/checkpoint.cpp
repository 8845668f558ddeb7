#include "sim/io/checkpoint.hpp"

#include "sim/errors.hpp"
#include "sim/io/files.hpp"
#include "sim/scene/inputs.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <bit>
#include <cstring>

namespace spindrift {
namespace {

static_assert(std::endian::native == std::endian::little,
              "Checkpoints and exports hold numbers as they are in memory.");

constexpr std::string_view signature = "Spindrift checkpoint\n";
constexpr std::int64_t formatVersion = 1;
constexpr std::int64_t mostEntries = 1000; ///< outputs, or buffers

/// Each block is its length, its bytes, and a hash of those that the hash before seeds. So no block can be changed,
/// moved or left out unnoticed.
class BlockWriter {
public:
    explicit BlockWriter(std::ostream& file) : file_(file) { file_ << signature; }

    void bytes(std::span<const std::byte> block) {
        hash_ = XXH3_64bits_withSeed(block.data(), block.size(), hash_);
        const std::uint64_t length = block.size();
        writeBytes(file_, std::span(&length, 1));
        writeBytes(file_, block);
        writeBytes(file_, std::span(&hash_, 1));
    }

    void text(std::string_view words) { bytes(std::as_bytes(std::span(words))); }

    template <class Number>
    void number(Number value) {
        static_assert(sizeof(Number) == 8);
        bytes(std::as_bytes(std::span(&value, 1)));
    }

private:
    std::ostream& file_;
    std::uint64_t hash_ = 0;
};

class BlockReader {
public:
    explicit BlockReader(const std::filesystem::path& path) : name_(path.string()), file_(path, std::ios::binary) {
        std::error_code error;
        left_ = std::filesystem::file_size(path, error);
        if (error || !file_) {
            throw InputError(
                fmt::format("{}: cannot read it: {}", name_, error ? error.message() : std::strerror(errno)));
        }
        std::string start(std::min<std::size_t>(signature.size(), left_), '\0');
        read(start.data(), start.size());
        if (start != signature) {
            throw InputError(fmt::format("{} is not a checkpoint of Spindrift's", name_));
        }
    }

    std::vector<std::byte> bytes() {
        std::uint64_t length = 0;
        read(&length, sizeof(length));
        require(length <= left_, "cut short");
        std::vector<std::byte> block(length);
        read(block.data(), block.size());
        std::uint64_t stored = 0;
        read(&stored, sizeof(stored));
        hash_ = XXH3_64bits_withSeed(block.data(), block.size(), hash_);
        require(stored == hash_, "corrupted");
        return block;
    }

    std::string text() {
        const std::vector<std::byte> block = bytes();
        return {reinterpret_cast<const char*>(block.data()), block.size()};
    }

    template <class Number>
    Number number(Number low, Number high) {
        const std::vector<std::byte> block = bytes();
        Number value{};
        require(block.size() == sizeof(value), "corrupted");
        std::memcpy(&value, block.data(), sizeof(value));
        require(value >= low && value <= high, "corrupted");
        return value;
    }

    std::int64_t count(std::int64_t most = INT64_MAX) { return number<std::int64_t>(0, most); }
    void end() const { require(left_ == 0, "corrupted"); }

private:
    void require(bool isSound, std::string_view fault) const {
        if (!isSound) {
            throw InputError(fmt::format("{} is {}, so nothing can go on from it", name_, fault));
        }
    }

    void read(void* target, std::size_t size) {
        require(size <= left_ && file_.read(static_cast<char*>(target), static_cast<std::streamsize>(size)),
                "cut short");
        left_ -= size;
    }

    std::string name_;
    std::ifstream file_;
    std::uint64_t left_ = 0;
    std::uint64_t hash_ = 0;
};

} // namespace

void writeCheckpoint(const Checkpoint& checkpoint, const std::function<void(const StateVisitor&)>& visitState) {
    replaceFile(checkpoint.file, Durability::OnDisk, [&](std::ostream& stream) {
        BlockWriter writer(stream);
        writer.number(formatVersion);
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
        visitState([&](const char* name, std::vector<std::byte>& bytes) {
            writer.text(name);
            writer.bytes(bytes);
        });
        writer.text("");
    });
}

Checkpoint readCheckpoint(const std::filesystem::path& file) {
    BlockReader reader(file);
    if (const std::int64_t version = reader.count(); version != formatVersion) {
        throw InputError(fmt::format("{} has format {}, and this Spindrift reads up to {}; use a later one",
                                     file.string(), version, formatVersion));
    }
    Checkpoint checkpoint;
    checkpoint.file = file.string();
    checkpoint.fingerprint = reader.text();
    checkpoint.spacing = reader.number(0.0, 1e30);
    checkpoint.horizon = reader.number(0.0, 1e30);
    checkpoint.precision = reader.count(1) == 1 ? Precision::Double : Precision::Single;
    for (std::int64_t left = reader.count(mostEntries); left > 0; --left) {
        OutputMark& mark = checkpoint.outputs[reader.text()];
        mark = {reader.count(), reader.count()};
    }
    for (std::string name = reader.text(); !name.empty(); name = reader.text()) {
        checkpoint.state[name] = reader.bytes();
    }
    reader.end();
    return checkpoint;
}

Scene sceneAfter(const Checkpoint& checkpoint, const std::string& fileOrPreset, SceneOptions options,
                 Precision precision) {
    if (precision != checkpoint.precision) {
        throw InputError(fmt::format("{} needs --precision {}", checkpoint.file,
                                     checkpoint.precision == Precision::Double ? "double" : "single"));
    }
    options.overrides.push_back(fmt::format("time.horizon={}", checkpoint.horizon));
    Scene scene = loadScene(fileOrPreset, options);
    if (scene.domain.spacingWasChosen && scene.domain.spacing != checkpoint.spacing) {
        options.overrides.push_back(fmt::format("domain.spacing={}", checkpoint.spacing));
        scene = loadScene(fileOrPreset, options);
    }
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
