#include "kernels/cuda/plain_schedule.cuh"
#include "kernels/pressure/kernels.hpp"

COMPILE_FOR_CUDA(spindrift::kernels::pressure::Invert<float>);
COMPILE_FOR_CUDA(spindrift::kernels::pressure::Coarsen<float>);
COMPILE_FOR_CUDA(spindrift::kernels::pressure::Restrict<float>);
COMPILE_FOR_CUDA(spindrift::kernels::pressure::Total<float>);
COMPILE_FOR_CUDA(spindrift::kernels::pressure::Center<float>);
COMPILE_FOR_CUDA(spindrift::kernels::pressure::Presmooth<float>);
COMPILE_FOR_CUDA(spindrift::kernels::pressure::Leftover<float>);
COMPILE_FOR_CUDA(spindrift::kernels::pressure::Correct<float>);
COMPILE_FOR_CUDA(spindrift::kernels::pressure::Smooth<float>);
COMPILE_FOR_CUDA(spindrift::kernels::pressure::Direct<float>);
COMPILE_FOR_CUDA(spindrift::kernels::pressure::Descend<float>);
