add_executable(matrix_product matrix_product.cpp $<$<BOOL:${SPINDRIFT_HAS_CUDA}>:matrix_product.cu>)
target_link_libraries(matrix_product PRIVATE spindrift_sim)
spindrift_kernel_text(matrix_product matrix_product.glsl)
add_test(NAME Example.MatrixProductIsRightOnEveryBackEnd COMMAND matrix_product)

# The tests also build it as the project that it is.
add_executable(client client/client.cpp)
target_link_libraries(client PRIVATE Spindrift::Spindrift)
