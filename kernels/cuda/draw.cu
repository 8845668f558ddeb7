#include "kernels/cuda/plain_schedule.cuh"
#include "kernels/draw/kernels.hpp"

COMPILE_FOR_CUDA(spindrift::kernels::draw::March<float>);
