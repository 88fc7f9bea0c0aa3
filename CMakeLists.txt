cmake_minimum_required(VERSION 3.21...3.31)

file(STRINGS include/wave/version.hpp wave_version REGEX "^#define WAVE_VERSION_(MAJOR|MINOR|PATCH) ")
string(REGEX MATCHALL "[0-9]+" wave_version "${wave_version}")
list(JOIN wave_version . wave_version)

project(wave VERSION ${wave_version} LANGUAGES CXX
        DESCRIPTION "Masked per-lane atomics and wave intrinsics for CPU SIMD code")

option(WAVE_BUILD_TESTS "Build wave's tests" ${PROJECT_IS_TOP_LEVEL})
option(WAVE_BUILD_EXAMPLES "Build wave's examples" ${PROJECT_IS_TOP_LEVEL})
option(WAVE_BUILD_BENCHMARKS "Build wave's benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(WAVE_INSTALL "Generate wave's install rules" ${PROJECT_IS_TOP_LEVEL})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel" FORCE)
endif()

include(cmake/dependencies.cmake)
wave_require(hwy)
find_package(OpenMP QUIET COMPONENTS CXX)

# Only dynamic dispatch and Highway's assertions (debug and sanitizer builds) call into libhwy. CMake
# cannot see either coming, so the library is always offered to the linker.
add_library(wave INTERFACE)
add_library(wave::wave ALIAS wave)
target_compile_features(wave INTERFACE cxx_std_20)
target_include_directories(wave INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(wave INTERFACE $<BUILD_INTERFACE:hwy::hwy> $<INSTALL_INTERFACE:hwy::hwy>)

if(OpenMP_CXX_FOUND)
  add_library(wave_dispatch INTERFACE)
  add_library(wave::dispatch ALIAS wave_dispatch)
  target_link_libraries(wave_dispatch INTERFACE wave OpenMP::OpenMP_CXX)
endif()

if(WAVE_INSTALL)
  include(cmake/install.cmake)
endif()

if(WAVE_BUILD_TESTS OR WAVE_BUILD_EXAMPLES OR WAVE_BUILD_BENCHMARKS)
  include(cmake/programs.cmake)
endif()
if(WAVE_BUILD_TESTS)
  enable_testing()
endif()
if(WAVE_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
if(WAVE_BUILD_TESTS)
  add_subdirectory(tests)
endif()
if(WAVE_BUILD_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
