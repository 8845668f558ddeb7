// What passes between the viewer and its panel.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

namespace spindrift {

/// Factors on the scene's own values. A change starts it again, with steps to suit, so none can blow it up.
struct Knobs {
    float detail = 1; ///< The spacing is divided by it.
    float gravity = 1;
    float viscosity = 1;

    bool operator==(const Knobs&) const = default;
};

/// Which scene is shown, and how it has been changed.
struct Choice {
    std::string scene;
    std::vector<std::string> overrides;
    std::string style{}; ///< empty for the scene's own look
    Knobs knobs{};
    std::optional<double> spacing{}; ///< a checkpoint's, for a scene that gives none
};

struct GaugeTrace {
    std::string name;
    std::deque<float> readings;
};

/// A copy, since the simulation may be at work on another thread.
struct Status {
    std::string size;
    std::string style;
    std::vector<std::string> styles;
    std::vector<GaugeTrace> gauges;
    double time = 0;
    double end = 0;
    bool hasSpacing = false;
    bool hasGravity = false;
    bool hasViscosity = false;
};

/// What the user has asked for. The viewer clears each request as it serves it.
struct Controls {
    float speed = 1; ///< simulated seconds in a real one, at most
    bool isPaused = false;
    bool isRecording = false;
    bool wantsStep = false;
    bool wantsReset = false;
    bool wantsScreenshot = false;
    std::optional<Choice> wanted;
};

} // namespace spindrift
