// The library's interface. docs/library.md introduces it. All quantities are in SI units.
#pragma once

#include "spindrift/errors.hpp"

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace spindrift {

using Vector = std::array<double, 3>;

/// What to run, and on what.
struct Setup {
    /// A TOML file or a preset. With `text`, it is only the name that messages use.
    std::string scene{};
    /// A scene that the program has built.
    std::string text{};
    /// Each is "table.key=VALUE", as for --set.
    std::vector<std::string> changes{};
    std::string backend = "auto";
};

struct Particle {
    int id = 0;
    Vector position{};
    Vector velocity{};
    double mass = 0;
    double density = 0;
    double pressure = 0;
};

struct Cell {
    Vector center{};
    Vector velocity{};
    double pressure = 0;
    double smoke = 0;
    double temperature = 0;
};

/// A scene as it runs. It keeps to the thread that made it, and writes no file.
class [[gnu::visibility("default")]] Run {
public:
    /// Throws InputError for a scene or a name that is wrong, and std::runtime_error for a back end that is absent.
    explicit Run(const Setup& setup);
    Run(Run&& other) noexcept;
    Run& operator=(Run&& other) noexcept;
    ~Run();

    /// Both throw BlowUp. No step is ever shortened, so time() may end up to one step past `time`.
    void advanceTo(double time);
    void step(std::int64_t count = 1);

    [[nodiscard]] double time() const;
    [[nodiscard]] double endTime() const; ///< the scene's
    [[nodiscard]] std::int64_t steps() const;
    [[nodiscard]] std::string backend() const;

    /// By the names of the columns of gauges.csv. The second is for any time within the last step, as the target of
    /// advanceTo() is.
    std::map<std::string, double> gauges();
    std::map<std::string, double> gaugesAt(double time);
    /// At time(), by id.
    std::vector<Particle> particles();
    /// At time(), for the grid and lbm solvers, with x running fastest and z slowest.
    std::vector<Cell> cells();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace spindrift
