#pragma once

#include "sim/device/device.hpp"

#include <future>

namespace spindrift {

/// Does one job at a time on a device: on a thread of its own, so that the window lives on, unless the device computes
/// in the window's context.
class Worker {
public:
    explicit Worker(Device& device) : device_(device) {}

    void start(std::function<void()> job) {
        job_ = std::async(device_.glContext() ? std::launch::deferred : std::launch::async,
                          [&device = device_, job = std::move(job)] {
                              device.adoptThread();
                              job();
                          });
    }

    /// Whether the device is free, after waiting at most that long. Throws what the job did.
    bool finishesWithin(double seconds) {
        if (job_.valid() && job_.wait_for(std::chrono::duration<double>(seconds)) != std::future_status::timeout) {
            job_.get();
        }
        return !job_.valid();
    }

private:
    Device& device_;
    std::future<void> job_;
};

} // namespace spindrift
