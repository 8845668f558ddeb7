#pragma once

#include "kernels/dialect.hpp"

template <class real>
struct MatrixProduct {
    KERNEL("matrix_product");
#include "matrix_product.glsl"

    static constexpr const char* kernelSource =
#include "matrix_product.glsl.text"
        ;
};
