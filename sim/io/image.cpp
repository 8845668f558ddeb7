#include "sim/io/image.hpp"

#include "sim/io/files.hpp"
#include "spindrift/errors.hpp"

#include <fmt/format.h>
#include <spng.h>

#include <cstdlib>
#include <cstring>
#include <memory>

namespace spindrift {

Image readPng(const std::filesystem::path& path) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"), std::fclose);
    if (!file) {
        throw InputError(std::strerror(errno));
    }
    const auto require = [](int error) {
        if (error != 0) {
            throw InputError(fmt::format("it is not a whole PNG file ({})", spng_strerror(error)));
        }
    };
    const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> decoder(spng_ctx_new(0), spng_ctx_free);
    require(spng_set_png_file(decoder.get(), file.get()));
    spng_ihdr header{};
    require(spng_get_ihdr(decoder.get(), &header));
    if (std::max(header.width, header.height) > largestImageSide) {
        throw InputError(fmt::format("it is {} x {} pixels, and the limit is {} a side", header.width, header.height,
                                     largestImageSide));
    }
    const std::size_t count = std::size_t{header.width} * header.height;
    Image image{{header.width, header.height}, std::vector<std::uint8_t>(4 * count)};
    std::vector<std::uint8_t>& bytes = image.pixels;
    require(spng_decode_image(decoder.get(), bytes.data(), bytes.size(), SPNG_FMT_RGBA8, SPNG_DECODE_TRNS));
    for (std::size_t byte = 0; byte < 3 * count; ++byte) {
        const std::size_t pixel = 4 * (byte / 3);
        bytes[byte] = static_cast<std::uint8_t>(255 - ((255 - bytes[pixel + byte % 3]) * bytes[pixel + 3] + 127) / 255);
    }
    bytes.resize(3 * count);
    return image;
}

void writePng(const Image& image, const std::filesystem::path& path) {
    const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> encoder(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
    spng_ihdr header{static_cast<std::uint32_t>(image.size.x),
                     static_cast<std::uint32_t>(image.size.y),
                     8,
                     SPNG_COLOR_TYPE_TRUECOLOR,
                     0,
                     0,
                     0};
    spng_set_ihdr(encoder.get(), &header);
    spng_set_option(encoder.get(), SPNG_ENCODE_TO_BUFFER, 1);
    // Frames are many, so speed counts for more than size.
    spng_set_option(encoder.get(), SPNG_IMG_COMPRESSION_LEVEL, 2);
    spng_set_option(encoder.get(), SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_UP);
    int error =
        spng_encode_image(encoder.get(), image.pixels.data(), image.pixels.size(), SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
    std::size_t bytes = 0;
    const std::unique_ptr<void, void (*)(void*)> encoded(
        error == 0 ? spng_get_png_buffer(encoder.get(), &bytes, &error) : nullptr, std::free);
    if (error != 0) {
        throw std::runtime_error("cannot encode " + path.string() + ": " + spng_strerror(error));
    }
    writeFile(path, {static_cast<const char*>(encoded.get()), bytes});
}

} // namespace spindrift
