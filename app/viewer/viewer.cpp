#include "app/viewer/viewer.hpp"

#include "app/signals.hpp"
#include "sim/io/files.hpp"

#include <nlohmann/json.hpp>

namespace spindrift {
namespace {

constexpr double longestWait = 0.02; ///< for the device, before the window is served again

/// The same for any name that is no file.
std::filesystem::file_time_type timeOfSaving(const std::string& scene) {
    std::error_code absent;
    return std::filesystem::is_regular_file(scene, absent) ? std::filesystem::last_write_time(scene, absent)
                                                           : std::filesystem::file_time_type::min();
}

/// A mesh goes into the wind tunnel. JSON quotes its name as TOML does.
Choice choiceOf(const std::string& file) {
    const std::string extension = lowerCaseExtension(file);
    if (extension == ".obj" || extension == ".stl") {
        const auto keep = nlohmann::json::error_handler_t::replace;
        return {"wind_tunnel", {"solid.0.mesh=" + nlohmann::json(file).dump(-1, ' ', false, keep)}};
    }
    return {file, {}};
}

} // namespace

Viewer::Viewer(const Options& options, Window& window, Device& device, std::unique_ptr<Playback> playback)
    : options_(options), window_(window), device_(device), panel_(window), loaded_(std::move(playback)),
      saved_(timeOfSaving(options.scene)), worker_(device) {
    adoptLoaded(max(stageSize(), 1));
}

void Viewer::loop() {
    Stopwatch sinceInput;
    for (bool goesOn = true; goesOn && stopSignal() == 0;) {
        const glm::ivec2 size = stageSize();
        const bool isVisible = size.x > 0 && size.y > 0;
        WindowInput input = window_.poll(isVisible && isPlaying() ? 0 : 0.1);
        input.cursor.x -= 0.5 * (window_.framebufferSize().x - size.x) / std::max(size.y, 1);
        if (Panel::hasMouse()) {
            input.leftDrag = input.rightDrag = {};
            input.scroll = 0;
        }
        const std::optional<Stirring> stirring = stage_->look(input, std::exchange(sinceInput, {}).seconds());
        stirring_ = stirring ? stirring : stirring_;
        obey(input);
        watchFile();
        try {
            goesOn = !worker_.finishesWithin(longestWait) || !isVisible || takeTurn(size);
        } catch (const BlowUp& error) {
            blowUp_ = std::current_exception();
            goesOn = options_.steps == Simulation::noStepLimit;
            panel_.tell(error.what(), true);
        } catch (const InputError& error) {
            controls_.isRecording = controls_.isRecording && stage_->nextFrame();
            fail(error);
        }
        if (isVisible) {
            present(size);
        }
        goesOn = goesOn && !input.close;
    }
    if (stage_->nextFrame()) {
        announce("Saved " + stage_->endVideo());
    }
    if (blowUp_) {
        std::rethrow_exception(blowUp_);
    }
}

glm::ivec2 Viewer::stageSize() const {
    return round(glm::dvec2(window_.framebufferSize()) * glm::dvec2(1 - panel_.share(), 1));
}

bool Viewer::isPlaying() const {
    return !controls_.isPaused && !blowUp_ && status_.time < status_.end;
}

void Viewer::obey(const WindowInput& input) {
    for (const char key : input.typed) {
        controls_.isPaused = controls_.isPaused != (key == ' ');
        controls_.isRecording = controls_.isRecording != (key == 'v');
        controls_.wantsStep |= key == 'n';
        controls_.wantsReset |= key == 'r';
        controls_.wantsScreenshot |= key == 's';
        if (key == 'h') {
            panel_.toggle();
        }
    }
    if (!input.dropped.empty()) {
        controls_.wanted = choiceOf(input.dropped);
    }
}

// An editor may take the file away for a moment, or empty it, as it saves.
void Viewer::watchFile() {
    constexpr std::chrono::milliseconds settling(100);
    const Choice& shown = playback_->choice();
    const std::filesystem::file_time_type saved = timeOfSaving(shown.scene);
    if (saved != saved_ && saved != std::filesystem::file_time_type::min() &&
        std::chrono::abs(std::chrono::file_clock::now() - saved) > settling) {
        saved_ = saved;
        controls_.wanted = shown;
        controls_.wanted->style.clear(); // The file's own look may be what has changed.
    }
}

bool Viewer::takeTurn(glm::ivec2 size) {
    if (loaded_) {
        adoptLoaded(size);
    }
    if (!blowUp_) {
        const Stopwatch stopwatch;
        status_ = playback_->status();
        stage_->draw(size);
        drawSeconds_ = stopwatch.seconds();
        ++frames_;
    }
    capture();
    if (options_.steps != Simulation::noStepLimit &&
        (playback_->simulation().steps() >= options_.steps || playback_->hasEnded())) {
        return false;
    }
    startJob();
    return true;
}

// If the new scene cannot be drawn, the old one stays.
void Viewer::adoptLoaded(glm::ivec2 size) {
    std::unique_ptr<Playback> loaded = std::move(loaded_);
    auto stage = std::make_unique<Stage>(*loaded, device_, !options_.noInterop, static_cast<double>(size.x) / size.y,
                                         stage_.get());
    try {
        stage->draw(size);
    } catch (const std::runtime_error& error) {
        if (!playback_) {
            throw;
        }
        throw InputError(error.what());
    }
    if (playback_ && playback_->choice().scene != loaded->choice().scene) {
        saved_ = timeOfSaving(loaded->choice().scene);
    }
    stage_ = std::move(stage);
    playback_ = std::move(loaded);
    status_ = playback_->status();
    blowUp_ = nullptr;
    panel_.tell("", false);
}

// A video ends with the run that it is of. A full disk or a missing ffmpeg ends nothing else.
void Viewer::capture() {
    const bool isCut =
        controls_.wanted || controls_.wantsReset || controls_.wantsStep || playback_->hasEnded() || blowUp_;
    controls_.isRecording = controls_.isRecording && !isCut;
    try {
        if (std::exchange(controls_.wantsScreenshot, false)) {
            announce("Saved " + stage_->takeScreenshot());
        }
        if (stage_->nextFrame() && !controls_.isRecording) {
            announce("Saved " + stage_->endVideo());
        } else if (!stage_->nextFrame() && controls_.isRecording) {
            stage_->startVideo();
            announce("Recording; V ends it");
        }
    } catch (const std::runtime_error& error) {
        controls_.isRecording = false;
        fail(error);
    }
}

void Viewer::startJob() {
    const double elapsed = std::min(std::exchange(sinceTurn_, {}).seconds(), 0.1);
    const std::optional<Stirring> stirring = std::exchange(stirring_, std::nullopt);
    if (const auto wanted = std::exchange(controls_.wanted, std::nullopt)) {
        panel_.tell("Loading", false);
        worker_.start([this, choice = *wanted, isSound = !blowUp_] {
            try {
                loaded_ = std::make_unique<Playback>(choice, sceneFor(choice, device_), device_,
                                                     isSound ? playback_.get() : nullptr);
            } catch (const std::exception& error) {
                throw InputError(error.what()); // Whatever it is, it is no fault of the scene that is shown.
            }
        });
    } else if (std::exchange(controls_.wantsReset, false)) {
        blowUp_ = nullptr;
        panel_.tell("", false);
        worker_.start([this] { playback_->rewind(); });
    } else if (std::exchange(controls_.wantsStep, false) && !blowUp_) {
        controls_.isPaused = true;
        worker_.start([this] { playback_->step(); });
    } else if (isPlaying()) {
        // A fluid at rest may be a long step ahead of the picture, and would not feel a finger until then.
        const double from = stirring ? playback_->simulation().time() : status_.time;
        const double target = stage_->nextFrame().value_or(from + static_cast<double>(controls_.speed) * elapsed);
        // Where drawing is slow, the simulation still gets half of the time.
        worker_.start([this, stirring, target, budget = std::clamp(drawSeconds_, 0.015, 0.1)] {
            playback_->simulation().stir(stirring);
            playback_->advance(target, budget, options_.steps);
        });
    }
}

void Viewer::fail(const std::exception& error) {
    say(false, error.what());
    panel_.tell(error.what(), true);
}

void Viewer::announce(const std::string& message) {
    say(options_.quiet, message);
    panel_.tell(message, false);
}

void Viewer::present(glm::ivec2 size) {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    clearPicture(0);
    stage_->showInWindow({window_.framebufferSize().x - size.x, 0}, size);
    panel_.draw(playback_->choice(), status_, controls_);
    window_.present();
    if (sinceTitle_.seconds() > 0.3) {
        const double rate = std::exchange(frames_, 0) / std::exchange(sinceTitle_, {}).seconds();
        const char* halted = status_.time < status_.end ? "paused" : "ended; R restarts";
        window_.setTitle(fmt::format("Spindrift: {} | t = {:.4g} s | {}{} | {} on {}", playback_->choice().scene,
                                     status_.time, isPlaying() ? fmt::format("{:.0f} fps", rate) : halted,
                                     panel_.hasError() ? " | error" : "", device_.info().backend, device_.info().name));
    }
}

} // namespace spindrift
