# Without errno and traps, square roots and selections vectorise. Neither flag changes a result.
set(cxx_flags -Wall -Wextra -Wpedantic -Wdouble-promotion -fno-math-errno -fno-trapping-math)
# The approximate square root and division are good to 2 units in the last place, and one instruction each.
set(cuda_flags --use_fast_math --expt-relaxed-constexpr -Xptxas=-warn-double-usage -Xcompiler=-Wall,-Wextra)
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${cxx_flags}>" "$<$<COMPILE_LANGUAGE:CUDA>:${cuda_flags}>")
