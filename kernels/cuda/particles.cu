#include "kernels/cuda/plain_schedule.cuh"
#include "kernels/particles/kernels.hpp"

COMPILE_FOR_CUDA(spindrift::kernels::particles::Fly<float>);
COMPILE_FOR_CUDA(spindrift::kernels::particles::Masses<float>);
COMPILE_FOR_CUDA(spindrift::kernels::particles::Gravitate<float>);
COMPILE_FOR_CUDA(spindrift::kernels::particles::Keys<float>);
COMPILE_FOR_CUDA(spindrift::kernels::particles::GatherSpins<float>);
COMPILE_FOR_CUDA(spindrift::kernels::particles::Collide<float>);
