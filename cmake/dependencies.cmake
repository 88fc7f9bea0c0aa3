# wave_require(<name>...) makes each dependency's target available in the calling directory: the one that
# a parent project defined, else the installed package, else a pinned download.
#
#   name           target
#   hwy            hwy::hwy
#   xsimd          xsimd
#   doctest        doctest::doctest
#   benchmark      benchmark::benchmark
#   CLI11          CLI11::CLI11
#   tinyobjloader  tinyobjloader::tinyobjloader
#   stb            stb::stb (headers only: one source file defines STB_..._IMPLEMENTATION)

include(FetchContent)

function(wave_require)
  # Plain variables then override the dependencies' options, and stay out of the parent's cache.
  set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
  set(BUILD_TESTING OFF)
  foreach(name IN LISTS ARGN)
    cmake_language(CALL wave_require_${name})
  endforeach()
endfunction()

# Returns from the calling function if `target` exists or an installed `package` provides it.
macro(wave_return_if_installed package target)
  if(NOT TARGET ${target})
    find_package(${package} ${ARGN} CONFIG QUIET)
  endif()
  if(TARGET ${target})
    return()
  endif()
endmacro()

macro(wave_fetch name repository tag)
  message(STATUS "wave: ${name} is not installed, fetching ${repository} ${tag}")
  FetchContent_Declare(${name} GIT_REPOSITORY https://github.com/${repository}.git GIT_TAG ${tag} ${ARGN})
  FetchContent_MakeAvailable(${name})
endmacro()

function(wave_add_headers target directory)
  add_library(${target} INTERFACE IMPORTED GLOBAL)
  target_include_directories(${target} INTERFACE ${directory})
endfunction()

# Fetches a header-only library without running its CMake project.
function(wave_fetch_headers name target repository tag include_directory)
  wave_fetch(${name} ${repository} ${tag} SOURCE_SUBDIR no-cmake-project)
  FetchContent_GetProperties(${name} SOURCE_DIR source)
  wave_add_headers(${target} ${source}/${include_directory})
endfunction()

function(wave_require_hwy)
  # Highway built in the same tree may be called just `hwy`.
  if(NOT TARGET hwy)
    wave_return_if_installed(hwy hwy::hwy 1.0.3)
    set(HWY_ENABLE_CONTRIB OFF)
    set(HWY_ENABLE_EXAMPLES OFF)
    set(HWY_ENABLE_TESTS OFF)
    set(HWY_ENABLE_INSTALL ${WAVE_INSTALL})
    wave_fetch(highway google/highway 1.4.0)
    # Keeps the user's warning flags off Highway's headers, as for an installed copy.
    set_property(TARGET hwy PROPERTY INTERFACE_SYSTEM_INCLUDE_DIRECTORIES
                 $<BUILD_INTERFACE:${highway_SOURCE_DIR}>)
  endif()
  if(NOT TARGET hwy::hwy)
    add_library(hwy::hwy ALIAS hwy)
  endif()
endfunction()

function(wave_require_xsimd)
  if(TARGET xsimd)
    return()
  endif()
  # No version is asked for: xsimd's package would then refuse every later major version.
  find_package(xsimd CONFIG QUIET)
  if(NOT TARGET xsimd)
    wave_fetch_headers(xsimd xsimd xtensor-stack/xsimd 14.2.0 include)
  elseif(NOT TARGET xtl)
    # Debian's package links to the optional xtl without finding it.
    set_property(TARGET xsimd PROPERTY INTERFACE_LINK_LIBRARIES "")
  endif()
endfunction()

function(wave_require_doctest)
  wave_return_if_installed(doctest doctest::doctest)
  wave_fetch_headers(doctest doctest::doctest doctest/doctest v2.4.12 .)
endfunction()

function(wave_require_benchmark)
  wave_return_if_installed(benchmark benchmark::benchmark)
  set(BENCHMARK_ENABLE_TESTING OFF)
  set(BENCHMARK_ENABLE_INSTALL OFF)
  set(BENCHMARK_ENABLE_WERROR OFF)
  wave_fetch(benchmark google/benchmark v1.9.1)
endfunction()

function(wave_require_CLI11)
  wave_return_if_installed(CLI11 CLI11::CLI11)
  wave_fetch_headers(cli11 CLI11::CLI11 CLIUtils/CLI11 v2.1.2 include)
endfunction()

function(wave_require_tinyobjloader)
  wave_return_if_installed(tinyobjloader tinyobjloader::tinyobjloader)
  wave_fetch_headers(tinyobjloader tinyobjloader::tinyobjloader tinyobjloader/tinyobjloader v2.0.0rc10 .)
  FetchContent_GetProperties(tinyobjloader SOURCE_DIR source)
  add_library(wave_tinyobjloader STATIC ${source}/tiny_obj_loader.cc)
  target_link_libraries(tinyobjloader::tinyobjloader INTERFACE wave_tinyobjloader)
endfunction()

function(wave_require_stb)
  if(TARGET stb::stb)
    return()
  endif()
  find_path(WAVE_STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb)
  if(WAVE_STB_INCLUDE_DIR)
    wave_add_headers(stb::stb ${WAVE_STB_INCLUDE_DIR})
  else()
    wave_fetch_headers(stb stb::stb nothings/stb 8b5f1f37b5b75829fc72d38e7b5d4bcbf8a26d55 .)
  endif()
endfunction()
