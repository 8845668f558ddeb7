#include "app/signals.hpp"

#include <atomic>
#include <csignal>

namespace spindrift {
namespace {

std::atomic<int> received = 0; // A signal handler can reach nothing but a global.

} // namespace

void deferStopSignals() {
    struct sigaction action{};
    action.sa_handler = [](int signal) { received = signal; };
    action.sa_flags = SA_RESTART | static_cast<int>(SA_RESETHAND);
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
}

int stopSignal() {
    return received;
}

} // namespace spindrift
