#include "render/image.hpp"

#include "sim/io/files.hpp"

#include <spng.h>

#include <cstdlib>
#include <memory>

namespace spindrift {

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
