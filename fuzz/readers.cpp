// A libFuzzer target for the readers that we wrote. SPINDRIFT_READER names one: stl, obj, csv, toml or checkpoint.
#include "sim/io/checkpoint.hpp"
#include "sim/io/csv.hpp"
#include "sim/io/files.hpp"
#include "sim/io/mesh_file.hpp"
#include "spindrift/errors.hpp"

#include <xxhash.h>

#include <cstring>

namespace spindrift {
namespace {

/// Gives each block its right hash, which chance never would.
std::string sealed(std::string bytes) {
    std::uint64_t hash = 0;
    std::uint64_t length = 0;
    for (std::size_t at = bytes.find('\n') + 1; at + 2 * sizeof(hash) <= bytes.size();
         at += length + 2 * sizeof(hash)) {
        std::memcpy(&length, &bytes[at], sizeof(length));
        if (length > bytes.size() - at - 2 * sizeof(hash)) {
            break;
        }
        hash = XXH3_64bits_withSeed(&bytes[at + sizeof(length)], length, hash);
        std::memcpy(&bytes[at + sizeof(length) + length], &hash, sizeof(hash));
    }
    return bytes;
}

void read(const std::string& reader, const std::string& bytes) {
    const std::filesystem::path file = "input." + reader;
    writeFile(file, reader == "checkpoint" ? sealed(bytes) : bytes);
    if (reader == "checkpoint") {
        const Checkpoint checkpoint = readCheckpoint(file);
        physicsDifference(checkpoint.fingerprint, checkpoint.fingerprint);
    } else if (reader == "csv") {
        readCsv(file, {"t"}, {"x", "y", "z", "rx", "ry", "rz"});
    } else if (reader == "toml") {
        loadScene(file);
    } else {
        makeMesh(readMeshFile(file), bytes.size() % 2 == 0 ? Inside::Auto : Inside::Solid);
    }
}

} // namespace
} // namespace spindrift

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    static const char* const reader = std::getenv("SPINDRIFT_READER");
    try {
        spindrift::read(reader != nullptr ? reader : "toml", {data, size});
    } catch (const spindrift::InputError&) {
        return 0; // Any other failure is a fault.
    }
    return 0;
}
