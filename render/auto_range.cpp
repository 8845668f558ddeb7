#include "render/auto_range.hpp"

#include "kernels/draw/kernels.hpp"

#include <algorithm>

namespace spindrift {

template <class Kernel>
void AutoRange::followWith(Kernel kernel, double typical) {
    constexpr int fewestSamples = 4096;
    constexpr double leastShare = 0.05; // of what is typical, so that a fluid at rest does not show its noise
    if (given_) {
        return;
    }
    if (samples_.size() == 0) {
        samples_ = device_.allocate<float>(2 * fewestSamples);
    }
    kernel.count = kernel.values.size;
    kernel.stride = std::max(kernel.count / fewestSamples, 1);
    kernel.samples = samples_;
    device_.launch(kernel, kernel.count / kernel.stride);
    std::vector<float> values = device_.download(samples_);
    values.resize(static_cast<std::size_t>(kernel.count / kernel.stride));
    std::erase_if(values, [](float value) { return !(value >= 0); });
    double found = leastShare * typical;
    if (!values.empty()) {
        const auto rank = values.begin() + static_cast<std::ptrdiff_t>(share_ * static_cast<double>(values.size() - 1));
        std::ranges::nth_element(values, rank);
        found = std::max(found, static_cast<double>(*rank));
    }
    // Frames that are far apart may need a leap.
    const bool leaps = found > 1.5 * top_ || 4 * found < top_;
    top_ = leaps ? found : std::lerp(top_, found, found > top_ ? 0.2 : 0.02);
}

void AutoRange::follow(View<float> values, double typical) {
    kernels::draw::SampleValues<float> kernel;
    kernel.values = values;
    followWith(kernel, typical);
}

void AutoRange::follow(View<glm::fvec4> speedsInW, double typical) {
    kernels::draw::SampleSpeeds<float> kernel;
    kernel.values = speedsInW;
    followWith(kernel, typical);
}

} // namespace spindrift
