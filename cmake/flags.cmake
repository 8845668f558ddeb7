# Without errno and traps, square roots and selections vectorise. Neither flag changes a result.
set(cxx_flags -Wall -Wextra -Wpedantic -Wdouble-promotion -fno-math-errno -fno-trapping-math)
# The approximate square root and division are good to 2 units in the last place, and one instruction each.
set(cuda_flags --use_fast_math --expt-relaxed-constexpr -Xptxas=-warn-double-usage -Xcompiler=-Wall,-Wextra)
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${cxx_flags}>" "$<$<COMPILE_LANGUAGE:CUDA>:${cuda_flags}>")
# A project that includes this one may name no build type, and unoptimised kernels are a hundred times slower.
add_compile_options("$<$<CONFIG:>:-O3>")

# Nearly every file includes these.
function(spindrift_precompile target)
    set(headers <algorithm> <filesystem> <fstream> <functional> <map> <memory> <ranges> <variant> <fmt/format.h>
                <glm/glm.hpp> <glm/gtc/quaternion.hpp> <glm/gtc/type_precision.hpp> ${ARGN})
    list(TRANSFORM headers REPLACE "<(.*)>" "$<$<COMPILE_LANGUAGE:CXX>:<\\1$<ANGLE-R>>")
    target_precompile_headers(${target} PRIVATE ${headers})
endfunction()
