#pragma once

#include "render/frame_sink.hpp"
#include "render/renderer.hpp"

namespace spindrift {

/// Hands a renderer's pictures to a sink, each a frame late, so that reading it back overlaps the next steps.
class Recorder {
public:
    explicit Recorder(std::unique_ptr<FrameSink> sink) : sink_(std::move(sink)) {}

    /// The last picture drawn. All must be of one size.
    void add(const Renderer& renderer);
    /// Waits until all is written.
    void finish();
    [[nodiscard]] int frameCount() const { return frameCount_; }

private:
    void handOver();

    std::unique_ptr<FrameSink> sink_;
    PictureReader reader_;
    bool isReading_ = false;
    int frameCount_ = 0;
};

} // namespace spindrift
