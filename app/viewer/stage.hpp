#pragma once

#include "app/viewer/playback.hpp"
#include "app/viewer/window.hpp"
#include "render/recorder.hpp"

namespace spindrift {

/// Draws a playback in the window, and into pictures and videos. Only the window's thread may use it, and all but
/// look() and showInWindow() need the device to be free.
class Stage {
public:
    /// It keeps the camera of `earlier` if the scene still asks for the same one.
    Stage(Playback& playback, Device& device, bool allowInterop, double aspect, const Stage* earlier);

    /// Moves the camera as the mouse says, and returns what that stirs in so many seconds.
    std::optional<Stirring> look(const WindowInput& input, double seconds);
    /// Unless nothing has changed. A video keeps the size that it began with.
    void draw(glm::ivec2 window);
    void showInWindow(glm::ivec2 corner, glm::ivec2 room) const { renderer_.showInWindow(corner, room); }
    void redraw() { drawnTime_.reset(); }

    /// These return the file's name, which is new in the working folder.
    [[nodiscard]] std::string takeScreenshot() const;
    void startVideo();
    std::string endVideo();
    /// When the video's next frame is due, if one is being made.
    [[nodiscard]] std::optional<double> nextFrame() const;

private:
    struct Video {
        Recorder recorder;
        std::string file;
        glm::ivec2 size;
        double start;
    };

    Playback& playback_;
    const Scene& scene_;
    Renderer renderer_;
    Camera camera_;
    bool isSteered_ = false; ///< by the user, and no longer by the scene
    glm::ivec2 size_{0};
    std::optional<double> drawnTime_;
    std::optional<Video> video_;
};

} // namespace spindrift
