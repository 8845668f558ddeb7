#include "kernels/cuda/plain_schedule.cuh"
#include "kernels/lbm/kernels.hpp"

COMPILE_FOR_CUDA(spindrift::kernels::lbm::Mark<float>);
COMPILE_FOR_CUDA(spindrift::kernels::lbm::Link<float>);
COMPILE_FOR_CUDA(spindrift::kernels::lbm::StartNarrow<float>);
COMPILE_FOR_CUDA(spindrift::kernels::lbm::StartWide<float>);
COMPILE_FOR_CUDA(spindrift::kernels::lbm::StepNarrow<float>);
COMPILE_FOR_CUDA(spindrift::kernels::lbm::StepWide<float>);
COMPILE_FOR_CUDA(spindrift::kernels::lbm::DriveFaces<float>);
COMPILE_FOR_CUDA(spindrift::kernels::lbm::Tally<float>);
COMPILE_FOR_CUDA(spindrift::kernels::lbm::Fold<float>);
COMPILE_FOR_CUDA(spindrift::kernels::lbm::Weigh<float>);
COMPILE_FOR_CUDA(spindrift::kernels::lbm::Average<float>);
COMPILE_FOR_CUDA(spindrift::kernels::lbm::Probe<float>);
COMPILE_FOR_CUDA(spindrift::kernels::lbm::Show<float>);
COMPILE_FOR_CUDA(spindrift::kernels::lbm::Trace<float>);
COMPILE_FOR_CUDA(spindrift::kernels::lbm::ShowFlow<float>);
COMPILE_FOR_CUDA(spindrift::kernels::lbm::StirNarrow<float>);
COMPILE_FOR_CUDA(spindrift::kernels::lbm::StirWide<float>);
