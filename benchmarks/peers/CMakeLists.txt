# wave-peers and its runners, built only on request. scripts/bench --peers installs the peers under
# WAVE_PEERS_DIR first; a runner whose peer is absent from there is left out.

if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux OR NOT CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64 OR CMAKE_CROSSCOMPILING)
  return()
endif()
set(WAVE_PEERS_DIR ${CMAKE_CURRENT_BINARY_DIR}/installed CACHE PATH "Where the peers are installed")
set(rounds -DROUNDS=64)

add_executable(wave-peers EXCLUDE_FROM_ALL driver/contenders.cpp driver/main.cpp driver/results.cpp)
target_link_libraries(wave-peers PRIVATE wave_bench_tool)
target_compile_options(wave-peers PRIVATE -O0) # it only starts the runners
target_compile_definitions(wave-peers PRIVATE
  WAVE_PEERS_SOURCES="${CMAKE_CURRENT_SOURCE_DIR}"
  WAVE_PEERS_BUILT="${CMAKE_CURRENT_BINARY_DIR}"
  WAVE_PEERS_INSTALLED="${WAVE_PEERS_DIR}")

add_library(peers_runner STATIC EXCLUDE_FROM_ALL runners/runner.cpp runners/workload.cpp)
target_link_libraries(peers_runner PUBLIC wave_program PRIVATE wave_bench_tool)
target_compile_options(peers_runner PUBLIC -march=native ${rounds})

add_custom_target(peers_runners)

function(wave_add_runner name)
  add_executable(run_${name} EXCLUDE_FROM_ALL runners/${name}.cpp)
  target_link_libraries(run_${name} PRIVATE peers_runner ${ARGN})
  set_target_properties(run_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_dependencies(peers_runners run_${name})
endfunction()

function(wave_add_kernels name)
  add_custom_target(peers_${name}_kernels DEPENDS ${ARGN})
  add_dependencies(peers_runners peers_${name}_kernels)
endfunction()

# ISPC at 8 and 16 lanes, and at 64 with AVX-512.
function(wave_add_ispc)
  set(targets avx2-i32x8 avx2-i32x16)
  if(avx512 IN_LIST wave_isas)
    set(targets avx2-i32x8 avx512skx-i32x16 avx512skx-i8x64)
  endif()
  set(source ${CMAKE_CURRENT_SOURCE_DIR}/kernels/kernels.ispc)
  foreach(target IN LISTS targets)
    string(REGEX REPLACE ".*x" ispc_ name ${target})
    add_custom_command(OUTPUT ${name}.so DEPENDS ${source} VERBATIM
      COMMAND ${WAVE_PEERS_DIR}/ispc/bin/ispc -O3 --pic --wno-perf ${rounds} --target=${target} ${source} -o ${name}.o
      COMMAND ${CMAKE_CXX_COMPILER} -shared ${name}.o -o ${name}.so)
    list(APPEND libraries ${name}.so)
  endforeach()
  wave_add_kernels(ispc ${libraries})
  wave_add_runner(ispc ${CMAKE_DL_LIBS})
endfunction()

# Each kernel that kernels.comp names, with float atomics (lavapipe) and without (SwiftShader).
function(wave_add_shaders)
  set(source ${CMAKE_CURRENT_SOURCE_DIR}/kernels/kernels.comp)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  file(READ ${source} text)
  string(REGEX MATCHALL "KERNEL_[a-z0-9_]+" macros "${text}")
  list(REMOVE_DUPLICATES macros)
  foreach(float_atomics 0 1)
    file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/spirv_float_atomics_${float_atomics})
    foreach(macro IN LISTS macros)
      string(REPLACE KERNEL_ spirv_float_atomics_${float_atomics}/ shader ${macro}.spv)
      add_custom_command(OUTPUT ${shader} DEPENDS ${source} VERBATIM
        COMMAND ${WAVE_PEERS_DIR}/tools/bin/glslang --quiet --target-env vulkan1.1 ${rounds} -D${macro}
                -DFLOAT_ATOMICS=${float_atomics} ${source} -o ${shader})
      list(APPEND shaders ${shader})
    endforeach()
  endforeach()
  wave_add_kernels(vulkan ${shaders})
endfunction()

wave_add_runner(wave wave::dispatch)
wave_add_runner(cpp)

include(CheckCXXSymbolExists)
set(CMAKE_REQUIRED_FLAGS -march=native)
set(CMAKE_REQUIRED_QUIET ON)
check_cxx_symbol_exists(__AVX512VPOPCNTDQ__ cstddef WAVE_CPU_RUNS_CEILING)
if(WAVE_CPU_RUNS_CEILING)
  wave_add_runner(ceiling)
  # GCC 12 warns about the placeholder operands inside its own AVX-512 intrinsics.
  target_compile_options(run_ceiling PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized -Wno-uninitialized>)
endif()

if(EXISTS ${WAVE_PEERS_DIR}/ispc/version AND avx2 IN_LIST wave_isas)
  wave_add_ispc()
endif()

if(EXISTS ${WAVE_PEERS_DIR}/tools/version)
  wave_add_shaders()
  wave_add_runner(opencl ${WAVE_PEERS_DIR}/tools/lib/libOpenCL.so)
  wave_add_runner(vulkan ${WAVE_PEERS_DIR}/tools/lib/libvulkan.so)
  target_compile_options(run_opencl PRIVATE -idirafter${WAVE_PEERS_DIR}/tools/include)
  # Vulkan's structures are meant to be zero wherever a field is not named.
  target_compile_options(run_vulkan PRIVATE -idirafter${WAVE_PEERS_DIR}/tools/include -Wno-missing-field-initializers)
endif()
