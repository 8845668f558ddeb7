#include "app/options.hpp"
#include "sim/io/files.hpp"
#include "spindrift/errors.hpp"

namespace spindrift {

void newCommand(const Options& options) {
    const Preset& preset = findPreset(options.scene);
    if (std::filesystem::exists(options.output) && !options.overwrite) {
        throw InputError(options.output.string() + " exists; choose another name, or add --overwrite");
    }
    writeFile(options.output, preset.text);
}

} // namespace spindrift
