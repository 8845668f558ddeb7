#pragma once

namespace spindrift {

/// A core-profile GL context whose functions are loaded: a window's, or one without a display.
class GlContext {
public:
    GlContext() = default;
    GlContext(const GlContext&) = delete;
    GlContext& operator=(const GlContext&) = delete;
    virtual ~GlContext() = default;

    /// Costs nothing if it is current already.
    virtual void makeCurrent() = 0;
};

} // namespace spindrift
