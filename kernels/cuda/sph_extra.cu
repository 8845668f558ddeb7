#include "kernels/cuda/plain_schedule.cuh"
#include "kernels/sph/extra_kernels.hpp"

COMPILE_FOR_CUDA(spindrift::kernels::sph::Weigh<float>);
COMPILE_FOR_CUDA(spindrift::kernels::sph::PairImages<float>);
COMPILE_FOR_CUDA(spindrift::kernels::sph::SurfaceNormals<float>);
COMPILE_FOR_CUDA(spindrift::kernels::sph::SurfaceTension<float>);
COMPILE_FOR_CUDA(spindrift::kernels::sph::Drain<float>);
COMPILE_FOR_CUDA(spindrift::kernels::sph::Emit<float>);
COMPILE_FOR_CUDA(spindrift::kernels::sph::TurnValves<float>);
COMPILE_FOR_CUDA(spindrift::kernels::sph::Steer<float>);
