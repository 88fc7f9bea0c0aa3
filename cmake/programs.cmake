# What wave's tests, examples and benchmarks share. None of it reaches a project that only uses wave.

include(${CMAKE_CURRENT_LIST_DIR}/isas.cmake)
find_package(Threads REQUIRED)

option(WAVE_WARNINGS_AS_ERRORS "Build wave's own programs with -Werror" OFF)

if(NOT DEFINED CMAKE_CXX_STANDARD)
  set(CMAKE_CXX_STANDARD 20)
endif()
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Link to this for wave, threads and the project's warnings.
add_library(wave_program INTERFACE)
target_link_libraries(wave_program INTERFACE wave::wave Threads::Threads)
target_compile_options(wave_program INTERFACE
  -Wall -Wextra -Wconversion -Wshadow $<$<BOOL:${WAVE_WARNINGS_AS_ERRORS}>:-Werror>)

# Adds every subdirectory that has a CMakeLists.txt.
function(wave_add_subdirectories)
  file(GLOB lists CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/*/CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH directory)
    add_subdirectory(${directory})
  endforeach()
endfunction()

# Targets that generate headers join this one with add_dependencies, so that scripts/lint can build them.
add_custom_target(wave_generated_sources)
