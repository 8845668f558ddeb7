#include "kernels/cuda/plain_schedule.cuh"
#include "kernels/sph/slab_kernels.hpp"

COMPILE_FOR_CUDA(spindrift::kernels::sph::Disown<float>);
COMPILE_FOR_CUDA(spindrift::kernels::sph::CountMarks<float>);
COMPILE_FOR_CUDA(spindrift::kernels::sph::Pack<float>);
COMPILE_FOR_CUDA(spindrift::kernels::sph::Unpack<float>);
