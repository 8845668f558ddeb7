#pragma once

#include "app/viewer/panel.hpp"
#include "app/viewer/stage.hpp"
#include "app/viewer/worker.hpp"
#include "sim/stopwatch.hpp"

namespace spindrift {

/// Plays scenes in a window, and does as the user says.
class Viewer {
public:
    Viewer(const Options& options, Window& window, Device& device, std::unique_ptr<Playback> playback);

    /// Until the window is closed. Throws BlowUp if that is how the last scene ended.
    void loop();

private:
    void obey(const WindowInput& input);
    void watchFile();
    /// With the device free. Returns whether to go on.
    bool takeTurn(glm::ivec2 size);
    void adoptLoaded(glm::ivec2 size);
    void capture();
    void startJob();
    void fail(const std::exception& error);
    void announce(const std::string& message);
    void present(glm::ivec2 size);
    /// In pixels, beside the panel.
    [[nodiscard]] glm::ivec2 stageSize() const;
    [[nodiscard]] bool isPlaying() const;

    const Options& options_;
    Window& window_;
    Device& device_;
    Panel panel_;
    Controls controls_;
    Status status_;
    std::unique_ptr<Playback> playback_, loaded_;
    std::unique_ptr<Stage> stage_;
    std::optional<Stirring> stirring_;
    std::exception_ptr blowUp_;
    std::filesystem::file_time_type saved_;
    double drawSeconds_ = 0;
    int frames_ = 0;
    Stopwatch sinceTitle_, sinceTurn_;
    Worker worker_; ///< last, so that its job ends before what that works on
};

} // namespace spindrift
