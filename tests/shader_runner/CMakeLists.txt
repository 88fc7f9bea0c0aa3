find_program(WAVE_GLSLANG glslangValidator)
if(NOT TARGET shader_runner OR NOT WAVE_GLSLANG)
  return()
endif()

add_library(shader_runner_job INTERFACE)
target_link_libraries(shader_runner_job INTERFACE shader_runner_core)
target_compile_definitions(shader_runner_job INTERFACE WAVE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# The tables pick their target at run time, so one program is enough.
wave_add_test(shader_runner SOURCES shaders_test.cpp LIBRARIES shader_runner_job ISAS widest NO_PCH)
add_dependencies(test_shader_runner shader_runner)
