#include "kernels/cuda/plain_schedule.cuh"
#include "kernels/sph/kernels.hpp"

COMPILE_FOR_CUDA(spindrift::kernels::sph::GatherHistory<float>);
COMPILE_FOR_CUDA(spindrift::kernels::sph::PairRates<float>);
COMPILE_FOR_CUDA(spindrift::kernels::sph::Kick<float>);
COMPILE_FOR_CUDA(spindrift::kernels::sph::Drift<float>);
COMPILE_FOR_CUDA(spindrift::kernels::sph::Tick<float>);
COMPILE_FOR_CUDA(spindrift::kernels::sph::Probe<float>);
