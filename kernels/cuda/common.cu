#include "kernels/common/kernels.hpp"
#include "kernels/cuda/plain_schedule.cuh"

COMPILE_FOR_CUDA(spindrift::kernels::IndexKeys<float>);
COMPILE_FOR_CUDA(spindrift::kernels::GatherState<float>);
COMPILE_FOR_CUDA(spindrift::kernels::Points<float>);
COMPILE_FOR_CUDA(spindrift::kernels::Tally<float>);
COMPILE_FOR_CUDA(spindrift::kernels::Stir<float>);
