// The sph kernels, and which of them have tuned schedules.
#pragma once

#include "kernels/launch.hpp"
#include "kernels/sph/kernels.hpp"

namespace spindrift {

template <>
struct TunedForCpu<kernels::sph::PairRates<float>> {
    static void run(const kernels::sph::PairRates<float>& kernel, Range range, const CpuContext& context);
};

template <>
struct TunedForCpu<kernels::sph::PairRates<double>> {
    static void run(const kernels::sph::PairRates<double>& kernel, Range range, const CpuContext& context);
};

template <>
struct TunedForCuda<kernels::sph::PairRates<float>> {
    static void run(const kernels::sph::PairRates<float>& kernel, Range range, const CudaContext& context);
};

template <>
struct TunedForGl<kernels::sph::PairRates<float>> {
    static constexpr std::array<GlPass, 2> passes{{{"gl/sph_pair_rates", 32}, {"gl/sph_screened_pairs", 128}}};
};

template <>
struct TunedForCuda<kernels::sph::Kick<float>> {
    static void run(const kernels::sph::Kick<float>& kernel, Range range, const CudaContext& context);
};

template <>
struct TunedForGl<kernels::sph::Kick<float>> {
    static constexpr std::array<GlPass, 2> passes{{{"gl/sph_kick_simply", 128}, {"gl/sph_kick_the_rest", 128}}};
};

} // namespace spindrift
