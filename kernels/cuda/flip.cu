#include "kernels/cuda/plain_schedule.cuh"
#include "kernels/flip/kernels.hpp"

COMPILE_FOR_CUDA(spindrift::kernels::flip::Emit<float>);
COMPILE_FOR_CUDA(spindrift::kernels::flip::Move<float>);
COMPILE_FOR_CUDA(spindrift::kernels::flip::Permute<float>);
COMPILE_FOR_CUDA(spindrift::kernels::flip::PermuteIds<float>);
COMPILE_FOR_CUDA(spindrift::kernels::flip::Gather<float>);
COMPILE_FOR_CUDA(spindrift::kernels::flip::Accelerate<float>);
COMPILE_FOR_CUDA(spindrift::kernels::flip::Conduct<float>);
COMPILE_FOR_CUDA(spindrift::kernels::flip::Diverge<float>);
COMPILE_FOR_CUDA(spindrift::kernels::flip::Project<float>);
COMPILE_FOR_CUDA(spindrift::kernels::flip::Follow<float>);
COMPILE_FOR_CUDA(spindrift::kernels::flip::Steer<float>);
COMPILE_FOR_CUDA(spindrift::kernels::flip::Weigh<float>);
COMPILE_FOR_CUDA(spindrift::kernels::flip::Probe<float>);
COMPILE_FOR_CUDA(spindrift::kernels::flip::Measure<float>);
