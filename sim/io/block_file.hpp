// The container of checkpoints. Each block is its length, its bytes, and a hash of those that the hash before seeds. So
// no block can be changed, moved or left out unnoticed.
#pragma once

#include <filesystem>
#include <fstream>
#include <span>
#include <vector>

namespace spindrift {

class BlockWriter {
public:
    explicit BlockWriter(std::ostream& file);

    void bytes(std::span<const std::byte> block);
    void text(std::string_view words) { bytes(std::as_bytes(std::span(words))); }

    template <class Number>
    void number(Number value) {
        static_assert(sizeof(Number) == 8);
        bytes(std::as_bytes(std::span(&value, 1)));
    }

    /// Of all blocks so far.
    [[nodiscard]] std::uint64_t hash() const { return hash_; }

private:
    std::ostream& file_;
    std::uint64_t hash_ = 0;
};

/// Throws InputError that names the file.
class BlockReader {
public:
    /// Where a block's bytes are in the file.
    struct Place {
        std::uint64_t start = 0;
        std::uint64_t length = 0;
    };

    explicit BlockReader(const std::filesystem::path& path);

    /// Checks the next block, and keeps none of it.
    Place pass();
    std::string text();

    template <class Number>
    Number number(Number low, Number high) {
        const Place place = pass();
        Number value{};
        require(place.length == sizeof(value), "corrupted");
        readAt(place.start, std::as_writable_bytes(std::span(&value, 1)));
        require(value >= low && value <= high, "corrupted");
        return value;
    }

    std::int64_t count(std::int64_t most = INT64_MAX) { return number<std::int64_t>(0, most); }
    void end() const { require(next_ == size_, "corrupted"); }
    [[nodiscard]] std::uint64_t hash() const { return hash_; }

    void readAt(std::uint64_t start, std::span<std::byte> target);
    void require(bool isSound, std::string_view fault) const;

private:
    std::uint64_t word();

    std::string name_;
    std::ifstream file_;
    std::uint64_t size_ = 0;
    std::uint64_t next_ = 0;
    std::uint64_t hash_ = 0;
};

} // namespace spindrift
