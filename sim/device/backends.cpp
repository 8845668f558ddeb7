#include "sim/device/backends.hpp"

#include "sim/device/cpu/cpu_device.hpp"
#include "sim/device/cuda/cuda_device.hpp"
#include "sim/device/gl_compute/compute_device.hpp"
#include "sim/device/gl_fragment/fragment_device.hpp"
#include "spindrift/errors.hpp"

#include <fmt/format.h>

namespace spindrift {

const std::vector<Backend>& backends() {
    static const std::vector<Backend> all{{"cuda", describeCudaDevices, openCudaDevice},
                                          {"gl", describeGlComputeDevices, openGlComputeDevice},
                                          {"gl-fragment", describeGlFragmentDevices, openGlFragmentDevice},
                                          {"cpu", describeCpuDevices, openCpuDevice}};
    return all;
}

OpenedDevice openDevice(const DeviceOptions& options) {
    const bool automatic = options.backend == "auto";
    OpenedDevice opened;
    std::vector<std::string> names;
    for (const Backend& backend : backends()) {
        names.push_back(backend.name);
        if (!automatic && backend.name != options.backend) {
            continue;
        }
        if (backend.name.starts_with("gl") && options.needsFerry) {
            if (!automatic) {
                throw InputError(fmt::format("several ranks need the cuda or the cpu back end, not {}", backend.name));
            }
            continue;
        }
        if (backend.name != "cpu" && (options.precision == Precision::Double || options.checked)) {
            const char* need = options.checked ? "the checked mode" : "double precision";
            if (!automatic) {
                throw InputError(fmt::format("{} needs the cpu back end, not {}", need, backend.name));
            }
            opened.passedOver.push_back(fmt::format("{}: {} needs the CPU", backend.name, need));
            continue;
        }
        try {
            opened.device = backend.open(options);
            return opened;
        } catch (const Unavailable& reason) {
            if (!automatic) {
                throw Unavailable(fmt::format("the {} back end is unavailable: {}", backend.name, reason.what()));
            }
            opened.passedOver.push_back(fmt::format("{}: {}", backend.name, reason.what()));
        }
    }
    throw InputError(
        fmt::format(R"(no back end is called "{}"; use auto, {})", options.backend, fmt::join(names, ", ")));
}

} // namespace spindrift
