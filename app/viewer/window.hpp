#pragma once

#include "sim/device/gl/context.hpp"

#include <glm/glm.hpp>

#include <memory>
#include <string>

struct GLFWwindow;

namespace spindrift {

/// What the user did since the last look.
struct WindowInput {
    glm::dvec2 leftDrag{0}; ///< in window heights, rightward and downward
    glm::dvec2 rightDrag{0};
    glm::dvec2 cursor{0}; ///< the same, from the middle
    double scroll = 0;
    std::string typed;
    std::string dropped; ///< a file
    bool shift = false;
    bool close = false;
};

/// A window with a core context of GL 3.3 or later, which is current while it lives.
class Window final : public GlContext {
public:
    /// Throws if there is no display or no such context.
    explicit Window(glm::ivec2 size);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window() override;

    void makeCurrent() override;

    [[nodiscard]] glm::ivec2 size() const;
    /// In pixels, which on a HiDPI screen are not window units. Zero while it is minimised.
    [[nodiscard]] glm::ivec2 framebufferSize() const;
    /// How much larger than usual widgets must be, in window units.
    [[nodiscard]] float widgetScale() const;
    [[nodiscard]] GLFWwindow* handle() const { return window_.get(); }
    void setTitle(const std::string& title);
    void present();
    /// Waits up to `patience` seconds for something to happen.
    WindowInput poll(double patience);

private:
    struct Library {
        Library();
        Library(const Library&) = delete;
        Library& operator=(const Library&) = delete;
        ~Library();
    };

    void listen();

    Library library_;
    std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> window_;
    WindowInput input_;
    glm::dvec2 cursor_{0};
};

} // namespace spindrift
