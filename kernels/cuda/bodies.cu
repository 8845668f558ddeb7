#include "kernels/bodies/kernels.hpp"
#include "kernels/cuda/plain_schedule.cuh"

COMPILE_FOR_CUDA(spindrift::kernels::bodies::Touch<float>);
COMPILE_FOR_CUDA(spindrift::kernels::bodies::FoldLoads<float>);
COMPILE_FOR_CUDA(spindrift::kernels::bodies::Advance<float>);
