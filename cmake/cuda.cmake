# Sets SPINDRIFT_HAS_CUDA. The runtime is linked statically, so the program starts without an NVIDIA driver.
set(SPINDRIFT_HAS_CUDA OFF)
if(SPINDRIFT_CUDA)
    # Machine code for Turing, Ampere (which Ada runs too) and Hopper; later cards compile Hopper's PTX.
    set(CMAKE_CUDA_ARCHITECTURES "75-real;80-real;90" CACHE STRING "The cards to compile for")
    include(CheckLanguage)
    if(NOT CMAKE_CUDA_COMPILER)
        unset(CMAKE_CUDA_COMPILER CACHE) # Look again: the toolkit may have been installed since.
    endif()
    check_language(CUDA)
    if(CMAKE_CUDA_COMPILER)
        enable_language(CUDA)
        # nvcc's host compiler may be older, and its libstdc++ must not shadow ours.
        list(FILTER CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES EXCLUDE REGEX "/gcc/")
        if(CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
            find_package(CUDAToolkit REQUIRED)
            set(SPINDRIFT_HAS_CUDA ON)
        else()
            message(WARNING "nvcc ${CMAKE_CUDA_COMPILER_VERSION} has no C++20; the CUDA back end needs CUDA 12 or later")
        endif()
    else()
        find_program(nvcc nvcc NO_CACHE)
        if(nvcc)
            message(WARNING "${nvcc} cannot compile here, so there is no CUDA back end. It may refuse a host compiler as "
                            "new as this one: set CUDAHOSTCXX to a g++ that it supports, and build again.")
        endif()
    endif()
endif()
message(STATUS "CUDA back end: ${SPINDRIFT_HAS_CUDA}")
