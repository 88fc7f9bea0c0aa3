find_package(SPIRV-Headers CONFIG QUIET)
if(NOT TARGET SPIRV-Headers::SPIRV-Headers)
  message(STATUS "wave: the tests of spirv.hpp need SPIRV-Headers, and are left out")
  return()
endif()

add_library(spirv_cases OBJECT atomics_test.cpp images_test.cpp subgroup_call.cpp subgroups_test.cpp)
target_link_libraries(spirv_cases PUBLIC wave_test_support lanes_model image_trials SPIRV-Headers::SPIRV-Headers)
target_compile_options(spirv_cases PRIVATE -O0)

# A table is costly to compile, so the instruction sets share the wave sizes out. With 32 lanes, SSE4 splits
# atomics and images into blocks.
set(wave_size_sse4 32)
set(wave_size_avx2 16)
set(wave_size_avx512 64)
wave_add_test(spirv SOURCES one_target.cpp LIBRARIES spirv_cases OPTIONS -DHWY_COMPILE_ONLY_STATIC)
foreach(isa IN LISTS wave_isas)
  if(NOT wave_size_${isa})
    set(wave_size_${isa} 4)
  endif()
  target_compile_definitions(test_spirv_${isa} PRIVATE WAVE_TEST_WAVE_SIZE=${wave_size_${isa}})
endforeach()

# Under a sanitizer these tables are not optimised, and would add little but time.
if(TARGET shader_runner AND NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
  wave_add_test(spirv_dispatched SOURCES dispatched.cpp LIBRARIES spirv_cases shader_runner_tables ISAS widest NO_PCH)
endif()

get_target_property(spirv_headers SPIRV-Headers::SPIRV-Headers INTERFACE_INCLUDE_DIRECTORIES)
wave_add_test(spirv_look_up SOURCES look_up_test.cpp numbers_test.cpp LIBRARIES SPIRV-Headers::SPIRV-Headers
              OPTIONS "-DWAVE_SPIRV_HEADERS=\"${spirv_headers}\"" ISAS baseline)

wave_add_compile_error_test(spirv_wave_size SOURCE misuse.cpp EXPECT "wave sizes are some of")
wave_add_compile_error_test(spirv_width SOURCE misuse.cpp EXPECT "widths are some of")
