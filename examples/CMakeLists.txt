# wave_add_example(<name> SOURCES <file>... [LIBRARIES <target>...] [DYNAMIC_DISPATCH]
#                  [TEST_ARGUMENTS <argument>... | NO_TEST])
#
# Builds bin/<name> for the widest instruction set of this CPU or, with DYNAMIC_DISPATCH, with no such
# flags. Sources include relative to examples/, as in "common/png.hpp". The test example.<name> runs the
# program with TEST_ARGUMENTS and expects exit status 0.
function(wave_add_example name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "DYNAMIC_DISPATCH;NO_TEST" "" "SOURCES;LIBRARIES;TEST_ARGUMENTS")
  add_executable(${name} ${arg_SOURCES})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/examples)
  target_link_libraries(${name} PRIVATE wave_program ${arg_LIBRARIES})
  if(NOT arg_DYNAMIC_DISPATCH)
    target_compile_options(${name} PRIVATE ${wave_isa_flags_${wave_widest_isa}})
  endif()
  if(WAVE_BUILD_TESTS AND NOT arg_NO_TEST)
    add_test(NAME example.${name} COMMAND ${name} ${arg_TEST_ARGUMENTS})
  endif()
endfunction()

wave_add_subdirectories()
