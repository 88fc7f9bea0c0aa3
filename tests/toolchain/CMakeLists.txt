# What x86 compilers and linkers make of the headers.
if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64" OR CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  return()
endif()
add_custom_target(test_toolchain)

function(add_object name source)
  add_library(${name} OBJECT ${source})
  target_link_libraries(${name} PRIVATE wave_program)
  target_compile_options(${name} PRIVATE -O0 ${ARGN})
  add_dependencies(test_toolchain ${name})
endfunction()

# These pass by compiling.
add_object(width_v2 width.cpp -DEXPECTED_LANES=4 -march=x86-64-v2)
add_object(width_v3 width.cpp -DEXPECTED_LANES=8 -march=x86-64-v3)
add_object(width_haswell width.cpp -DEXPECTED_LANES=8 -march=haswell)
add_object(width_avx2_fma width.cpp -DEXPECTED_LANES=8 -mavx2 -mfma)
add_object(width_v4 width.cpp -DEXPECTED_LANES=16 -march=x86-64-v4)
add_object(width_sapphire_rapids width.cpp -DEXPECTED_LANES=16 -march=sapphirerapids)

add_test(NAME toolchain.highway_first COMMAND ${CMAKE_CXX_COMPILER} -fsyntax-only -std=c++20 -march=x86-64-v3
  "-I$<JOIN:$<TARGET_PROPERTY:width_v3,INCLUDE_DIRECTORIES>,;-I>"
  ${CMAKE_CURRENT_SOURCE_DIR}/highway_first.cpp COMMAND_EXPAND_LISTS)
set_tests_properties(toolchain.highway_first PROPERTIES PASS_REGULAR_EXPRESSION "Highway was included first")

if(wave_widest_isa MATCHES "^avx")
  add_object(narrow_calls calls.cpp -DCALLS=narrow_calls)
  add_object(wide_calls calls.cpp -DCALLS=wide_calls ${wave_isa_flags_${wave_widest_isa}})
  add_object(two_targets two_targets.cpp)
  set(narrow $<TARGET_OBJECTS:narrow_calls>)
  set(wide $<TARGET_OBJECTS:wide_calls>)
  add_executable(narrow_first $<TARGET_OBJECTS:two_targets> ${narrow} ${wide})
  add_executable(wide_first $<TARGET_OBJECTS:two_targets> ${wide} ${narrow})
  foreach(program narrow_first wide_first)
    target_link_libraries(${program} PRIVATE wave_program)
    add_dependencies(test_toolchain ${program})
    add_test(NAME toolchain.${program} COMMAND ${program})
  endforeach()
  add_test(NAME toolchain.merging COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/inspect merging ${narrow} ${wide})
  add_test(NAME toolchain.allocation COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/inspect allocation ${wide})
endif()
