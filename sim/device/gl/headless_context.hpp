#pragma once

#include <optional>

namespace spindrift {

/// A GL 3.3 core context through EGL, with no display and no default framebuffer. It is current while it lives.
class HeadlessContext {
public:
    /// Prefers the card that CUDA knows by the ordinal, then any hardware. Throws Unavailable.
    explicit HeadlessContext(std::optional<int> cudaOrdinal = std::nullopt);
    HeadlessContext(const HeadlessContext&) = delete;
    HeadlessContext& operator=(const HeadlessContext&) = delete;
    ~HeadlessContext();

private:
    bool tryDisplay(void* display);

    void* display_ = nullptr;
    void* context_ = nullptr;
};

} // namespace spindrift
