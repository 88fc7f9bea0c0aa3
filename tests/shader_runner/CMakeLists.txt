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

add_test(NAME shader_runner.command_line
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/command_line $<TARGET_FILE:shader_runner> ${PROJECT_SOURCE_DIR}/examples/shader_runner/shaders)

# Mesa is not built for sanitizers.
find_package(Vulkan QUIET)
find_file(WAVE_LAVAPIPE NAMES lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json lvp_icd.json PATH_SUFFIXES share/vulkan/icd.d)
if(NOT Vulkan_FOUND OR NOT WAVE_LAVAPIPE OR CMAKE_CXX_FLAGS MATCHES -fsanitize)
  message(STATUS "wave: the comparison with lavapipe is left out")
  return()
endif()
wave_add_test(lavapipe SOURCES lavapipe.cpp lavapipe_test.cpp LIBRARIES shader_runner_job SPIRV-Tools-opt Vulkan::Vulkan
              ISAS widest NO_PCH)
set_tests_properties(lavapipe.${wave_widest_isa} PROPERTIES
  ENVIRONMENT "VK_ICD_FILENAMES=${WAVE_LAVAPIPE};NODEVICE_SELECT=1;MESA_SHADER_CACHE_DISABLE=true")
