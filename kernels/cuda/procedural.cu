#include "kernels/cuda/plain_schedule.cuh"
#include "kernels/procedural/kernels.hpp"

COMPILE_FOR_CUDA(spindrift::kernels::procedural::Wave<float>);
COMPILE_FOR_CUDA(spindrift::kernels::procedural::Pattern<float>);
COMPILE_FOR_CUDA(spindrift::kernels::procedural::Unpack<float>);
COMPILE_FOR_CUDA(spindrift::kernels::procedural::Blur<float>);
COMPILE_FOR_CUDA(spindrift::kernels::procedural::Sobel<float>);
