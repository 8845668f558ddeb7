#include "kernels/cuda/plain_schedule.cuh"
#include "kernels/draw/kernels.hpp"

COMPILE_FOR_CUDA(spindrift::kernels::draw::March<float>);
COMPILE_FOR_CUDA(spindrift::kernels::draw::Keys<float>);
COMPILE_FOR_CUDA(spindrift::kernels::draw::Arrange<float>);
COMPILE_FOR_CUDA(spindrift::kernels::draw::Splat<float>);
COMPILE_FOR_CUDA(spindrift::kernels::draw::Blur<float>);
COMPILE_FOR_CUDA(spindrift::kernels::draw::Classify<float>);
COMPILE_FOR_CUDA(spindrift::kernels::draw::LookAtWater<float>);
COMPILE_FOR_CUDA(spindrift::kernels::draw::Photons<float>);
COMPILE_FOR_CUDA(spindrift::kernels::draw::LightFloor<float>);
COMPILE_FOR_CUDA(spindrift::kernels::draw::Spray<float>);
COMPILE_FOR_CUDA(spindrift::kernels::draw::CountPieces<float>);
COMPILE_FOR_CUDA(spindrift::kernels::draw::PlaceVertices<float>);
COMPILE_FOR_CUDA(spindrift::kernels::draw::JoinVertices<float>);
COMPILE_FOR_CUDA(spindrift::kernels::draw::CarryVelocities<float>);
COMPILE_FOR_CUDA(spindrift::kernels::draw::MeasureFlow<float>);
COMPILE_FOR_CUDA(spindrift::kernels::draw::Streamlines<float>);
COMPILE_FOR_CUDA(spindrift::kernels::draw::SampleValues<float>);
COMPILE_FOR_CUDA(spindrift::kernels::draw::SampleSpeeds<float>);
