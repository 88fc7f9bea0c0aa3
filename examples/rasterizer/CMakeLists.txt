wave_require(CLI11 tinyobjloader)

add_library(rasterizer_core STATIC camera.cpp obj.cpp render.cpp scene.cpp triangulate.cpp)
target_include_directories(rasterizer_core PUBLIC ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(rasterizer_core PRIVATE wave_program tinyobjloader::tinyobjloader)
# Without fused multiply-adds, every instruction set draws the same bits.
target_compile_options(rasterizer_core PRIVATE -ffp-contract=off $<$<CONFIG:Release>:-O2>)

wave_add_example(rasterizer SOURCES main.cpp options.cpp LIBRARIES rasterizer_core example_common CLI11::CLI11
                 DYNAMIC_DISPATCH NO_TEST)
set_source_files_properties(options.cpp PROPERTIES COMPILE_OPTIONS -O0) # CLI11 is slow to optimise
