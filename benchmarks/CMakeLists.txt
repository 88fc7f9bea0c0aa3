# wave-bench, and a module bench_<family>_<target> for each <family>.cpp here and each instruction set.
#
# A <family>.cmake beside the source may set:
#   family_targets     the targets of a run without --target, such as `generic` for no -march flag
#   family_libraries   more libraries to link

if(NOT TARGET wave::dispatch)
  message(STATUS "wave: the benchmarks need OpenMP, and are left out")
  return()
endif()
wave_require(benchmark CLI11)

# At -O3, GCC 12 sees overlapping copies in `"text" + std::string`, where there are none.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)

add_library(wave_bench_tool STATIC harness/chart.cpp harness/table.cpp harness/tool.cpp)
target_link_libraries(wave_bench_tool PUBLIC wave_program CLI11::CLI11)
target_include_directories(wave_bench_tool PUBLIC .)
string(TOUPPER "CMAKE_CXX_FLAGS_${CMAKE_BUILD_TYPE}" build_type_flags)
string(REGEX MATCH "-O[^ ]*" optimization "${${build_type_flags}}")
string(REPLACE GNU GCC compiler "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION} ${optimization}")
target_compile_definitions(wave_bench_tool
  PRIVATE WAVE_BENCH_COMPILER="${compiler}"
  INTERFACE WAVE_BENCH_DIRECTORY="${CMAKE_CURRENT_BINARY_DIR}")

add_executable(wave-bench
  harness/main.cpp harness/measure.cpp harness/modules.cpp harness/options.cpp harness/report.cpp)
target_link_libraries(wave-bench PRIVATE wave_bench_tool benchmark::benchmark ${CMAKE_DL_LIBS})
# CLI11 and std::regex are slow to optimize, and only measure.cpp runs while the clock does.
set_source_files_properties(harness/main.cpp harness/options.cpp PROPERTIES COMPILE_OPTIONS -O0)

set(wave_isa_flags_generic "")
set(wave_isa_flags_native -march=native)
set(usual_targets ${wave_isas})
list(REMOVE_ITEM usual_targets baseline)
set(every_target generic ${usual_targets} native)
if(avx2 IN_LIST usual_targets)
  list(REMOVE_ITEM usual_targets sse4)
endif()
if(NOT usual_targets)
  set(usual_targets generic)
endif()

# Appends "<family> <target> <1 if it runs by default>" lines to `index`.
function(wave_add_family family)
  set(family_targets ${usual_targets})
  include(${CMAKE_CURRENT_SOURCE_DIR}/${family}.cmake OPTIONAL)
  list(GET family_targets -1 linted_target)
  foreach(target IN LISTS every_target)
    set(module bench_${family}_${target})
    add_library(${module} MODULE ${family}.cpp)
    target_link_libraries(${module} PRIVATE wave_program wave::dispatch ${family_libraries})
    target_compile_options(${module} PRIVATE ${wave_isa_flags_${target}})
    set_target_properties(${module} PROPERTIES
      PREFIX "" CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
      LIBRARY_OUTPUT_DIRECTORY $<1:${CMAKE_CURRENT_BINARY_DIR}/modules>)
    if(NOT target STREQUAL linted_target)
      set_target_properties(${module} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
    endif()
    if(target IN_LIST family_targets)
      string(APPEND index "${family} ${target} 1\n")
    else()
      string(APPEND index "${family} ${target} 0\n")
      set_target_properties(${module} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
  endforeach()
  set(index "${index}" PARENT_SCOPE)
endfunction()

set(index "")
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM family)
  wave_add_family(${family})
endforeach()
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/modules/index.txt "${index}")

wave_add_subdirectories()
