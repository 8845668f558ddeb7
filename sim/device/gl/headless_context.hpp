#pragma once

#include "sim/device/device.hpp"

#include <optional>

namespace spindrift {

/// Which of EGL's devices may serve. Of those, hardware comes before software.
struct GlWanted {
    int version = 33; ///< major and minor, as one number
    bool hardwareOnly = false;
    std::optional<int> number;      ///< only the device at this place in EGL's list
    std::optional<int> cudaOrdinal; ///< first, the card that CUDA knows by this
};

/// A context through EGL, with no display and no default framebuffer.
class HeadlessContext final : public GlContext {
public:
    /// Leaves it current. Throws Unavailable.
    explicit HeadlessContext(const GlWanted& wanted = {});
    ~HeadlessContext() override;

    void makeCurrent() override;

    static int deviceCount();

private:
    bool tryDisplay(void* display, int version);

    void* display_ = nullptr;
    void* context_ = nullptr;
};

/// Where to draw a device's results without a display: its own context, or a new one on its card. It is made current.
std::shared_ptr<GlContext> contextToDraw(const Device& device);

} // namespace spindrift
