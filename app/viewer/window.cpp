#include "app/viewer/window.hpp"

#include <glad/gl.h>

#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <utility>

namespace spindrift {
namespace {

[[noreturn]] void failToOpen() {
    const char* reason = nullptr;
    glfwGetError(&reason);
    throw std::runtime_error(
        fmt::format("cannot open a window with OpenGL 3.3 ({}); `spindrift record` needs no display",
                    reason != nullptr ? reason : "no reason given"));
}

Window& owner(GLFWwindow* window) {
    return *static_cast<Window*>(glfwGetWindowUserPointer(window));
}

} // namespace

Window::Library::Library() {
    if (glfwInit() == GLFW_FALSE) {
        failToOpen();
    }
}

Window::Library::~Library() {
    glfwTerminate();
}

Window::Window(glm::ivec2 size) : window_(nullptr, glfwDestroyWindow) {
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    for (int major = 4; major >= 3 && !window_; --major) { // 4.3 lets the gl back end compute here.
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, major);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        window_.reset(glfwCreateWindow(size.x, size.y, "Spindrift", nullptr, nullptr));
    }
    if (!window_) {
        failToOpen();
    }
    glfwMakeContextCurrent(window_.get());
    if (gladLoadGL(glfwGetProcAddress) == 0) {
        failToOpen();
    }
    glfwSwapInterval(1);
    listen();
}

Window::~Window() = default;

void Window::makeCurrent() {
    if (glfwGetCurrentContext() != window_.get()) {
        glfwMakeContextCurrent(window_.get());
    }
}

void Window::listen() {
    glfwSetWindowUserPointer(window_.get(), this);
    glfwSetScrollCallback(window_.get(),
                          [](GLFWwindow* window, double, double up) { owner(window).input_.scroll += up; });
    glfwSetCharCallback(window_.get(), [](GLFWwindow* window, unsigned letter) {
        if (letter < 128) {
            owner(window).input_.typed += static_cast<char>(std::tolower(static_cast<int>(letter)));
        }
    });
    glfwSetDropCallback(window_.get(),
                        [](GLFWwindow* window, int, const char** files) { owner(window).input_.dropped = *files; });
    glfwSetKeyCallback(window_.get(), [](GLFWwindow* window, int key, int, int, int) {
        if (key == GLFW_KEY_ESCAPE) {
            glfwSetWindowShouldClose(window, GLFW_TRUE);
        }
    });
    glfwSetCursorPosCallback(window_.get(), [](GLFWwindow* window, double x, double y) {
        Window& self = owner(window);
        int height = 0;
        glfwGetWindowSize(window, nullptr, &height);
        const glm::dvec2 moved =
            (glm::dvec2(x, y) - std::exchange(self.cursor_, {x, y})) / std::max(1.0, static_cast<double>(height));
        if (glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS) {
            self.input_.leftDrag += moved;
            self.input_.shift = glfwGetKey(window, GLFW_KEY_LEFT_SHIFT) == GLFW_PRESS ||
                                glfwGetKey(window, GLFW_KEY_RIGHT_SHIFT) == GLFW_PRESS;
        } else if (glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_RIGHT) == GLFW_PRESS) {
            self.input_.rightDrag += moved;
        }
    });
}

glm::ivec2 Window::size() const {
    glm::ivec2 units(0);
    glfwGetWindowSize(window_.get(), &units.x, &units.y);
    return units;
}

glm::ivec2 Window::framebufferSize() const {
    glm::ivec2 size(0);
    if (glfwGetWindowAttrib(window_.get(), GLFW_ICONIFIED) == GLFW_FALSE) {
        glfwGetFramebufferSize(window_.get(), &size.x, &size.y);
    }
    return size;
}

// Where window units are larger than pixels, they already hold the screen's scale.
float Window::widgetScale() const {
    float scale = 1;
    glfwGetWindowContentScale(window_.get(), &scale, nullptr);
    return std::max(scale * static_cast<float>(size().x) / static_cast<float>(std::max(framebufferSize().x, 1)), 1.0F);
}

void Window::setTitle(const std::string& title) {
    glfwSetWindowTitle(window_.get(), title.c_str());
}

void Window::present() {
    glfwSwapBuffers(window_.get());
}

WindowInput Window::poll(double patience) {
    if (patience > 0) {
        glfwWaitEventsTimeout(patience);
    } else {
        glfwPollEvents();
    }
    input_.close = glfwWindowShouldClose(window_.get()) != GLFW_FALSE;
    input_.cursor = (cursor_ - 0.5 * glm::dvec2(size())) / std::max(1.0, static_cast<double>(size().y));
    return std::exchange(input_, {});
}

} // namespace spindrift
