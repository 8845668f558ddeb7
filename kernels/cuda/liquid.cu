#include "kernels/cuda/plain_schedule.cuh"
#include "kernels/liquid/kernels.hpp"

COMPILE_FOR_CUDA(spindrift::kernels::liquid::Beach<float>);
COMPILE_FOR_CUDA(spindrift::kernels::liquid::Enclosed<float>);
