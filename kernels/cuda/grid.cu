#include "kernels/cuda/plain_schedule.cuh"
#include "kernels/grid/kernels.hpp"

COMPILE_FOR_CUDA(spindrift::kernels::grid::Cut<float>);
COMPILE_FOR_CUDA(spindrift::kernels::grid::Link<float>);
COMPILE_FOR_CUDA(spindrift::kernels::grid::Conduct<float>);
COMPILE_FOR_CUDA(spindrift::kernels::grid::Accelerate<float>);
COMPILE_FOR_CUDA(spindrift::kernels::grid::Diverge<float>);
COMPILE_FOR_CUDA(spindrift::kernels::grid::Project<float>);
COMPILE_FOR_CUDA(spindrift::kernels::grid::Carry<float>);
COMPILE_FOR_CUDA(spindrift::kernels::grid::Impose<float>);
COMPILE_FOR_CUDA(spindrift::kernels::grid::Swirl<float>);
COMPILE_FOR_CUDA(spindrift::kernels::grid::Confine<float>);
COMPILE_FOR_CUDA(spindrift::kernels::grid::Pace<float>);
COMPILE_FOR_CUDA(spindrift::kernels::grid::Tally<float>);
COMPILE_FOR_CUDA(spindrift::kernels::grid::Weigh<float>);
COMPILE_FOR_CUDA(spindrift::kernels::grid::Probe<float>);
COMPILE_FOR_CUDA(spindrift::kernels::grid::Show<float>);
COMPILE_FOR_CUDA(spindrift::kernels::grid::Stir<float>);
COMPILE_FOR_CUDA(spindrift::kernels::grid::ShowFlow<float>);
