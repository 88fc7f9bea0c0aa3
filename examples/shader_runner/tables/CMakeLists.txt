# The tests of spirv.hpp link this library too.

option(WAVE_SHADER_RUNNER_ALL_TARGETS
       "Compile shader_runner for every CPU, not only for this one and the compiler's baseline" OFF)

add_library(shader_runner_tables STATIC EXCLUDE_FROM_ALL atomics.cpp images.cpp subgroups.cpp)
target_include_directories(shader_runner_tables PUBLIC ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(shader_runner_tables PUBLIC wave_program)
if(CMAKE_CXX_FLAGS MATCHES -fsanitize) # instrumented code is slow to optimise
  target_compile_options(shader_runner_tables PRIVATE -O0)
else()
  target_compile_options(shader_runner_tables PRIVATE $<$<CONFIG:Release>:-O2>)
endif()

# There is no -march flag: the table picks its target at run time. Each further one only adds build time.
set(highway_sse4 HWY_SSE4)
set(highway_avx2 HWY_AVX2)
set(highway_avx512 HWY_AVX3)
set(highway_avx512_dl HWY_AVX3)
if(NOT WAVE_SHADER_RUNNER_ALL_TARGETS AND highway_${wave_widest_isa})
  target_compile_definitions(shader_runner_tables PRIVATE
    "HWY_DISABLED_TARGETS=((HWY_SSE4|HWY_AVX2|HWY_AVX3)&~(HWY_BASELINE_TARGETS|${highway_${wave_widest_isa}}))")
elseif(NOT WAVE_SHADER_RUNNER_ALL_TARGETS)
  target_compile_definitions(shader_runner_tables PRIVATE HWY_COMPILE_ONLY_STATIC)
endif()
