// Lists the back ends and opens one.
#pragma once

#include "sim/device/device.hpp"

namespace spindrift {

struct DeviceOptions {
    std::string backend = "auto";
    std::optional<int> device;  ///< Which of the back end's devices; by default its fastest.
    std::optional<int> threads; ///< On the CPU; by default one a core.
    Precision precision = Precision::Single;
    bool checked = false;                 ///< On the CPU: check every load and store.
    bool tuned = true;                    ///< False runs each kernel as it is written, to test tuned schedules against.
    std::shared_ptr<GlContext> glContext; ///< For the GL back ends to compute in, such as a window's.
    /// The ranks of a run on this machine, and the place of this one among them. They share out its cards and cores.
    int sharers = 1;
    int seat = 0;
    bool needsFerry = false;
};

/// A back end cannot run here. The message says why, in plain words.
class Unavailable : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct Backend {
    std::string name;
    /// A line for each device, in the order of their numbers. Both throw Unavailable.
    std::vector<std::string> (*describe)();
    std::unique_ptr<Device> (*open)(const DeviceOptions&);
};

/// In the order that `auto` tries them.
const std::vector<Backend>& backends();

struct OpenedDevice {
    std::unique_ptr<Device> device;
    std::vector<std::string> passedOver; ///< Why `auto` did not take each earlier back end.
};

/// A back end that is asked for by name never falls back.
OpenedDevice openDevice(const DeviceOptions& options);

} // namespace spindrift
