#include "render/recorder.hpp"

namespace spindrift {

void Recorder::handOver() {
    if (std::exchange(isReading_, false)) {
        sink_->add(reader_.finish());
    }
}

void Recorder::add(const Renderer& renderer) {
    handOver();
    renderer.startReading(reader_);
    isReading_ = true;
    ++frameCount_;
}

void Recorder::finish() {
    handOver();
    sink_->finish();
}

} // namespace spindrift
