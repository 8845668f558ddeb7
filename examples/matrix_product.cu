#include "examples/matrix_product.hpp"
#include "kernels/cuda/plain_schedule.cuh"

COMPILE_FOR_CUDA(MatrixProduct<float>);
