# The GL loader, generated from the specification that glad 2 ships with.
find_program(GLAD glad REQUIRED)
set(glad_dir ${PROJECT_BINARY_DIR}/glad)
add_custom_command(
    OUTPUT ${glad_dir}/src/gl.c ${glad_dir}/include/glad/gl.h
    COMMAND ${GLAD} --quiet --reproducible --api gl:core=4.3 --extensions= --out-path ${glad_dir} c
    VERBATIM)
file(MAKE_DIRECTORY ${glad_dir}/include)
add_library(spindrift_glad STATIC ${glad_dir}/src/gl.c)
target_include_directories(spindrift_glad SYSTEM PUBLIC ${glad_dir}/include)
