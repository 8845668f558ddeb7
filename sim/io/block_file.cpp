#include "sim/io/block_file.hpp"

#include "sim/io/files.hpp"
#include "spindrift/errors.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <bit>
#include <cstring>

namespace spindrift {
namespace {

static_assert(std::endian::native == std::endian::little,
              "Checkpoints and exports hold numbers as they are in memory.");

constexpr std::string_view signature = "Spindrift checkpoint\n";

} // namespace

BlockWriter::BlockWriter(std::ostream& file) : file_(file) {
    file_ << signature;
}

void BlockWriter::bytes(std::span<const std::byte> block) {
    hash_ = XXH3_64bits_withSeed(block.data(), block.size(), hash_);
    const std::uint64_t length = block.size();
    writeBytes(file_, std::span(&length, 1));
    writeBytes(file_, block);
    writeBytes(file_, std::span(&hash_, 1));
}

BlockReader::BlockReader(const std::filesystem::path& path) : name_(path.string()), file_(path, std::ios::binary) {
    std::error_code error;
    size_ = std::filesystem::file_size(path, error);
    if (error || !file_) {
        throw InputError(fmt::format("{}: cannot read it: {}", name_, error ? error.message() : std::strerror(errno)));
    }
    std::string start(std::min<std::size_t>(signature.size(), size_), '\0');
    readAt(0, std::as_writable_bytes(std::span(start)));
    if (start != signature) {
        throw InputError(fmt::format("{} is not a checkpoint of Spindrift's", name_));
    }
    next_ = start.size();
}

std::uint64_t BlockReader::word() {
    std::uint64_t value = 0;
    readAt(next_, std::as_writable_bytes(std::span(&value, 1)));
    next_ += sizeof(value);
    return value;
}

BlockReader::Place BlockReader::pass() {
    constexpr std::uint64_t bytesAtOnce = 1 << 20;
    const std::uint64_t length = word();
    require(length <= size_ - next_, "cut short");
    const Place place{next_, length};
    const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(), XXH3_freeState);
    XXH3_64bits_reset_withSeed(state.get(), hash_);
    for (std::vector<std::byte> part; next_ < place.start + length; next_ += part.size()) {
        part.resize(std::min(bytesAtOnce, place.start + length - next_));
        readAt(next_, part);
        XXH3_64bits_update(state.get(), part.data(), part.size());
    }
    hash_ = XXH3_64bits_digest(state.get());
    require(word() == hash_, "corrupted");
    return place;
}

std::string BlockReader::text() {
    const Place place = pass();
    std::string words(place.length, '\0');
    readAt(place.start, std::as_writable_bytes(std::span(words)));
    return words;
}

void BlockReader::readAt(std::uint64_t start, std::span<std::byte> target) {
    require(file_.seekg(static_cast<std::streamoff>(start)) &&
                file_.read(reinterpret_cast<char*>(target.data()), std::ssize(target)),
            "cut short");
}

void BlockReader::require(bool isSound, std::string_view fault) const {
    if (!isSound) {
        throw InputError(fmt::format("{} is {}, so nothing can go on from it", name_, fault));
    }
}

} // namespace spindrift
