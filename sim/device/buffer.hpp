#pragma once

#include "kernels/launch.hpp"

#include <cstddef>
#include <functional>
#include <memory>

namespace spindrift {

enum class Scalar { Int, Float, Double };

/// The type of a buffer's elements: a scalar, or a vector of four.
struct ElementType {
    Scalar scalar = Scalar::Float;
    int components = 1;

    [[nodiscard]] std::size_t bytes() const {
        return static_cast<std::size_t>(components) * (scalar == Scalar::Double ? sizeof(double) : sizeof(float));
    }
};

template <class T>
constexpr ElementType elementTypeOf() {
    if constexpr (std::is_same_v<T, int>) {
        return {Scalar::Int, 1};
    } else if constexpr (std::is_floating_point_v<T>) {
        return {std::is_same_v<T, float> ? Scalar::Float : Scalar::Double, 1};
    } else {
        static_assert(T::length() == 4, "GL pads other vectors, and glm does not");
        return {elementTypeOf<typename T::value_type>().scalar, 4};
    }
}

/// An array on a device, with its type erased. It must not outlive the device.
class RawBuffer {
public:
    using Memory = std::unique_ptr<void, std::function<void(void*)>>;

    RawBuffer() = default;
    RawBuffer(Memory memory, ElementType type, int size) : memory_(std::move(memory)), type_(type), size_(size) {}

    /// What the back end knows the array by. Only it may look behind this.
    [[nodiscard]] void* handle() const { return memory_.get(); }
    [[nodiscard]] ElementType type() const { return type_; }
    [[nodiscard]] int size() const { return size_; }
    [[nodiscard]] std::size_t bytes() const { return bytesIn(size_); }
    [[nodiscard]] std::size_t bytesIn(int count) const { return type_.bytes() * static_cast<std::size_t>(count); }

private:
    Memory memory_;
    ElementType type_;
    int size_ = 0;
};

template <class T>
class Buffer : public RawBuffer {
public:
    Buffer() = default;
    explicit Buffer(RawBuffer raw) : RawBuffer(std::move(raw)) {}

    // NOLINTNEXTLINE(google-explicit-constructor): `kernel.places = places` is how a buffer is bound.
    operator View<T>() const { return {static_cast<T*>(handle()), size()}; }
};

} // namespace spindrift
