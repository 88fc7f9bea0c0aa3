# Counts instructions in optimised code. It only reads that code, so the CPU need not be able to run it.
if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64" OR NOT CMAKE_OBJDUMP OR CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  return()
endif()
wave_require(xsimd)

add_custom_target(test_codegen)
foreach(isa avx2 avx512)
  if(NOT isa IN_LIST WAVE_ISAS)
    continue()
  endif()
  set(target test_codegen_${isa})
  add_library(${target} OBJECT probes.cpp)
  target_link_libraries(${target} PRIVATE wave_program xsimd)
  target_compile_options(${target} PRIVATE -O2 -DNDEBUG -fno-stack-protector ${wave_isa_flags_${isa}})
  add_dependencies(test_codegen ${target})
  add_test(NAME codegen.${isa}
           COMMAND ${CMAKE_COMMAND} -DOBJDUMP=${CMAKE_OBJDUMP} -DOBJECT=$<TARGET_OBJECTS:${target}>
                   -DEXPECTED_PROBES=48 -P ${CMAKE_CURRENT_SOURCE_DIR}/count_instructions.cmake)
endforeach()
