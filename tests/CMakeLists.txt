# Each subdirectory with a CMakeLists.txt is picked up, and declares its tests with the functions here.

set(WAVE_TEST_OPTIMIZATION -O0 CACHE STRING "Optimisation flag of the suites that are not marked OPTIMIZED")

wave_require(doctest)

add_library(wave_test_support STATIC
  support/main.cpp support/compare.cpp support/guarded.cpp support/model.cpp support/random.cpp)
target_include_directories(wave_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(wave_test_support PUBLIC wave_program doctest::doctest)
target_compile_options(wave_test_support PUBLIC -UNDEBUG PRIVATE -O0 -fno-fast-math)

# One precompiled header per instruction set: parsing the intrinsics costs more than most test files do.
foreach(isa IN LISTS wave_isas)
  add_library(wave_test_${isa} OBJECT EXCLUDE_FROM_ALL support/target.cpp)
  target_link_libraries(wave_test_${isa} PUBLIC wave_test_support)
  target_compile_options(wave_test_${isa} PUBLIC ${wave_isa_flags_${isa}} PRIVATE ${WAVE_TEST_OPTIMIZATION})
  target_precompile_headers(wave_test_${isa} PRIVATE support/precompiled.hpp)
endforeach()

# wave_add_test(<suite> SOURCES <file>... [LIBRARIES <target>...] [ISAS <isa>...] [OPTIMIZED]
#               [OPTIONS <flag>...] [NO_PCH])
#
# Builds the doctest sources once per instruction set that the CPU runs, as bin/test_<suite>_<isa>, and
# registers the tests <suite>.<isa>. The target test_<suite> builds them all.
#
#   ISAS       only these sets (see cmake/isas.cmake); `widest` stands for the CPU's best
#   OPTIMIZED  -O2, for races and for what an optimiser could break
#   OPTIONS    further compiler flags
#   NO_PCH     for sources that must include Highway themselves, as with foreach_target.h
#
# OPTIMIZED, OPTIONS and wave::dispatch change the flags, so they too go without the precompiled header.
function(wave_add_test suite)
  cmake_parse_arguments(PARSE_ARGV 1 arg "OPTIMIZED;NO_PCH" "" "SOURCES;LIBRARIES;ISAS;OPTIONS")
  list(TRANSFORM arg_ISAS REPLACE "^widest$" ${wave_widest_isa})
  add_custom_target(test_${suite})
  foreach(isa IN LISTS wave_isas)
    if(arg_ISAS AND NOT isa IN_LIST arg_ISAS)
      continue()
    endif()
    set(target test_${suite}_${isa})
    add_executable(${target} ${arg_SOURCES})
    target_link_libraries(${target} PRIVATE wave_test_${isa} ${arg_LIBRARIES})
    target_compile_options(${target} PRIVATE
      $<IF:$<BOOL:${arg_OPTIMIZED}>,-O2,${WAVE_TEST_OPTIMIZATION}> ${arg_OPTIONS})
    if(NOT (arg_NO_PCH OR arg_OPTIMIZED OR arg_OPTIONS OR "wave::dispatch" IN_LIST arg_LIBRARIES))
      target_precompile_headers(${target} REUSE_FROM wave_test_${isa})
    endif()
    add_dependencies(test_${suite} ${target})
    add_test(NAME ${suite}.${isa} COMMAND ${target})
    set_tests_properties(${suite}.${isa} PROPERTIES TIMEOUT 600)
  endforeach()
endfunction()

# wave_add_compile_error_test(<name> SOURCE <file> EXPECT <regex>)
#
# Registers the test compile_error.<name>, which passes if compiling the file gives an error that matches
# the regex. The macro CASE_<NAME> is defined, so that one file can hold many cases.
function(wave_add_compile_error_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "SOURCE;EXPECT" "")
  set(target compile_error_${name})
  string(TOUPPER CASE_${name} case)
  add_library(${target} OBJECT EXCLUDE_FROM_ALL ${arg_SOURCE})
  set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  target_link_libraries(${target} PRIVATE wave_test_${wave_widest_isa})
  target_compile_options(${target} PRIVATE ${WAVE_TEST_OPTIMIZATION} -D${case})
  target_precompile_headers(${target} REUSE_FROM wave_test_${wave_widest_isa})
  add_test(NAME compile_error.${name}
           COMMAND ${CMAKE_COMMAND} --build ${CMAKE_BINARY_DIR} --config $<CONFIG> --target ${target})
  set_tests_properties(compile_error.${name} PROPERTIES
    PASS_REGULAR_EXPRESSION "(error|note): [^\n]*${arg_EXPECT}" RESOURCE_LOCK build_tree)
endfunction()

wave_add_subdirectories()
