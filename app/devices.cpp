#include "app/options.hpp"
#include "sim/device/gl/headless_context.hpp"
#include "sim/device/gl/objects.hpp"

#include <fmt/format.h>

namespace spindrift {

void devicesCommand(const Options& /*options*/) {
    for (const Backend& backend : backends()) {
        try {
            int number = 0;
            for (const std::string& device : backend.describe()) {
                fmt::print("{:<12} {}: {}\n", backend.name, number++, device);
            }
        } catch (const Unavailable& reason) {
            fmt::print("{:<12} unavailable: {}\n", backend.name, reason.what());
        }
    }
    const std::unique_ptr<Device> device = openDevice({}).device;
    const DeviceInfo& chosen = device->info();
    fmt::print("\nauto takes {}, on {}\n", chosen.backend, chosen.name);
    try {
        const std::shared_ptr<GlContext> context = contextToDraw(*device);
        fmt::print("record draws with {}\n", glRendererName());
    } catch (const Unavailable& reason) {
        fmt::print("record cannot draw: {}\n", reason.what());
    }
}

} // namespace spindrift
