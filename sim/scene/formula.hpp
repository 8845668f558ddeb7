#pragma once

#include <glm/glm.hpp>

#include <array>
#include <memory>
#include <string>

namespace spindrift {

/// A formula in x, y, z and t. One thread at a time may evaluate it.
class Formula {
public:
    /// Throws InputError with the parser's complaint.
    explicit Formula(const std::string& text);
    Formula(Formula&& other) noexcept;
    Formula& operator=(Formula&& other) noexcept;
    ~Formula();

    double operator()(glm::dvec3 point, double time);

private:
    struct Parsed;
    std::unique_ptr<Parsed> parsed_;
};

} // namespace spindrift
