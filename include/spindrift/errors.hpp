#pragma once

#include <stdexcept>

namespace spindrift {

/// The user's input cannot be used. It is thrown before anything is written, and its message says what to change.
class [[gnu::visibility("default")]] InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A simulation lost its stability. The message names the step and the place.
class [[gnu::visibility("default")]] BlowUp : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace spindrift
