// Multiplies two matrices on every back end that is here, with a kernel of its own. docs/kernels.md walks through it.
#include "examples/matrix_product.hpp"
#include "sim/device/backends.hpp"

#include <fmt/format.h>

#include <numbers>

using namespace spindrift;

namespace {

constexpr int side = 300;

/// The sine transform's matrix, which is its own inverse.
std::vector<float> sineTransform() {
    std::vector<float> matrix;
    for (int row = 1; row <= side; ++row) {
        for (int column = 1; column <= side; ++column) {
            const double angle = std::numbers::pi * row * column / (side + 1);
            matrix.push_back(static_cast<float>(std::sqrt(2.0 / (side + 1)) * std::sin(angle)));
        }
    }
    return matrix;
}

std::vector<float> square(Device& device, const std::vector<float>& matrix) {
    const Buffer<float> factor = device.upload(matrix);
    const Buffer<float> product = device.allocate<float>(side * side);
    MatrixProduct<float> kernel;
    kernel.side = side;
    kernel.left = factor;
    kernel.right = factor;
    kernel.product = product;
    device.launch(kernel, side * side);
    return device.download(product);
}

float distanceFromIdentity(const std::vector<float>& matrix) {
    float squares = 0;
    for (int element = 0; element < side * side; ++element) {
        const float error = matrix[element] - (element % (side + 1) == 0 ? 1.0F : 0.0F);
        squares += error * error;
    }
    return std::sqrt(squares / side);
}

} // namespace

int main() {
    bool allRight = true;
    for (const Backend& backend : backends()) {
        try {
            DeviceOptions options;
            options.backend = backend.name;
            const std::unique_ptr<Device> device = backend.open(options);
            const float error = distanceFromIdentity(square(*device, sineTransform()));
            fmt::print("{:<12} error {:.1e} on {}\n", backend.name, error, device->info().name);
            allRight = allRight && error < 1e-5F;
        } catch (const Unavailable& reason) {
            fmt::print("{:<12} skipped: {}\n", backend.name, reason.what());
        }
    }
    return allRight ? 0 : 1;
}
