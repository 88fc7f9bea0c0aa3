add_subdirectory(tables)

if(NOT CMAKE_CROSSCOMPILING)
  find_package(SPIRV-Tools-opt CONFIG QUIET)
  find_package(SPIRV-Headers CONFIG QUIET)
endif()
if(NOT TARGET SPIRV-Tools-opt OR NOT TARGET SPIRV-Headers::SPIRV-Headers)
  message(STATUS "wave: shader_runner needs SPIRV-Tools and SPIRV-Headers, and is left out")
  return()
endif()
wave_require(CLI11 stb)

add_library(shader_runner_core STATIC
  arithmetic.cpp binary.cpp control_flow.cpp data_files.cpp descriptors.cpp execute.cpp intrinsics.cpp memory.cpp
  module.cpp operations.cpp pictures.cpp resources.cpp source.cpp translator.cpp values.cpp)
target_link_libraries(shader_runner_core PUBLIC shader_runner_tables example_common SPIRV-Headers::SPIRV-Headers
                                         PRIVATE SPIRV-Tools-opt stb::stb)
# A shader's a * b + c rounds twice on every CPU.
target_compile_options(shader_runner_core PRIVATE -ffp-contract=off $<$<CONFIG:Release>:-O1>)
target_precompile_headers(shader_runner_core PRIVATE translator.hpp <filesystem>)

wave_add_example(shader_runner SOURCES main.cpp options.cpp LIBRARIES shader_runner_core CLI11::CLI11
                 DYNAMIC_DISPATCH NO_TEST)
target_compile_options(shader_runner PRIVATE -O0) # CLI11 is slow to optimise
