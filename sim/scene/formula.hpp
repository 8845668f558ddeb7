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
    [[nodiscard]] bool dependsOnPlace() const;
    [[nodiscard]] bool dependsOnTime() const;

private:
    struct Parsed;
    std::unique_ptr<Parsed> parsed_;
};

/// A formula for each component.
using VectorFormulas = std::array<std::string, 3>;

/// In a flat scene, its y is zero.
class VectorFormula {
public:
    VectorFormula(const VectorFormulas& texts, bool flat) : x_(texts[0]), y_(flat ? "0" : texts[1]), z_(texts[2]) {}

    glm::dvec3 operator()(glm::dvec3 point, double time) { return {x_(point, time), y_(point, time), z_(point, time)}; }

private:
    Formula x_, y_, z_;
};

} // namespace spindrift
