#include "app/options.hpp"

#include <fmt/format.h>

namespace spindrift {

void scenesCommand(const Options& /*options*/) {
    for (const Preset& preset : presets()) {
        fmt::print("{:<12} {}\n", preset.name, preset.summary);
    }
}

} // namespace spindrift
