#pragma once

#include "sim/io/image.hpp"

#include <memory>

namespace spindrift {

/// Takes a recording's frames in order, and encodes them while the simulation goes on. Any failure throws.
class FrameSink {
public:
    virtual ~FrameSink() = default;
    virtual void add(Image frame) = 0;
    /// Waits until all is written.
    virtual void finish() = 0;
};

/// FOLDER/frame_00000.png and so on.
std::unique_ptr<FrameSink> openPngFolder(const std::filesystem::path& folder, bool overwrite);

/// An H.264 MP4, through ffmpeg. The size must be even. An earlier file is replaced only once the new one is whole.
std::unique_ptr<FrameSink> openVideo(const std::filesystem::path& file, glm::ivec2 size, double framesPerSecond,
                                     bool overwrite);

/// H.264 takes only even sizes.
inline glm::ivec2 videoSizeFor(glm::ivec2 wanted) {
    return wanted + wanted % 2;
}

} // namespace spindrift
