#pragma once

#include "app/viewer/controls.hpp"
#include "app/viewer/window.hpp"

namespace spindrift {

/// The viewer's widgets, in Dear ImGui.
class Panel {
public:
    static constexpr int usualWidth = 256;

    /// The window must outlive it.
    explicit Panel(Window& window);
    Panel(const Panel&) = delete;
    Panel& operator=(const Panel&) = delete;
    ~Panel();

    /// Over what the window holds. `shown` is what `status` is of.
    void draw(const Choice& shown, const Status& status, Controls& controls);
    void toggle() { isShown_ = !isShown_; }
    /// It stays until the next, which may be empty.
    void tell(std::string message, bool isError);

    /// What it takes of the window's left side, as a share of the width.
    [[nodiscard]] double share() const;
    [[nodiscard]] bool hasError() const { return isError_; }
    [[nodiscard]] static bool hasMouse();

private:
    void drawKnobs(const Choice& shown, const Status& status, Controls& controls);
    void drawMessage() const;

    Window& window_;
    bool isShown_ = true;
    std::optional<Knobs> dragged_;
    std::string message_;
    bool isError_ = false;
};

} // namespace spindrift
