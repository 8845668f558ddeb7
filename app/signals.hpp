#pragma once

namespace spindrift {

/// After this, the first SIGINT or SIGTERM only asks the command to stop, so that it can finish its files. The same
/// signal again ends the program at once.
void deferStopSignals();

/// The signal that asked, or zero.
int stopSignal();

} // namespace spindrift
