# Builds each race test against a copy of the headers with one fault put in, and expects all its cases to fail.

# break_header(<test> <header> <text> <replacement>). Semicolons cannot be part of either.
function(break_header test header text replacement)
  set(original ${PROJECT_SOURCE_DIR}/include/wave/${header})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${original})
  get_property(source DIRECTORY PROPERTY broken_${test}_${header})
  if(NOT source)
    file(READ ${original} source)
  endif()
  string(FIND "${source}" "${text}" found)
  if(found EQUAL -1)
    message(FATAL_ERROR "${header} no longer holds '${text}', which the mutant '${test}' replaces")
  endif()
  string(REPLACE "${text}" "${replacement}" source "${source}")
  set_property(DIRECTORY PROPERTY broken_${test}_${header} "${source}")
  set_property(DIRECTORY APPEND PROPERTY broken_${test} ${header})
endfunction()

# No instruction is locked.
break_header(lost_update arch/x86.hpp "lock cmpxchg16b" "cmpxchg16b")
break_header(lost_update atomic/cell_access.hpp "__atomic_fetch_add(" "mutant::fetch_add(")
break_header(lost_update atomic/cell_access.hpp "__atomic_compare_exchange_n(" "mutant::compare_exchange(")

# Cells are read half at a time, and a span's guess is believed.
break_header(tearing atomic/cell_access.hpp "__atomic_load_n(cell, __ATOMIC_RELAXED)" "mutant::load_halves(cell)")
break_header(tearing atomic/spans.hpp "V::load(reinterpret_cast<const T*>(at.base))" "mutant::load_lanes<V>(at.base)")
break_header(tearing atomic/spans.hpp "difference == 0 ?" "difference == 0 || true ?")

# Writes are dropped with no fence.
break_header(fence atomic/cell_access.hpp "arch::full_fence()" "(void)0")

# Every order is treated as relaxed.
break_header(order atomic/cell_access.hpp "return order_ == std::memory_order_relaxed" "return true")

# atomic_load is a plain load.
break_header(spin atomic/cell_access.hpp "__atomic_load_n(cell, __ATOMIC_RELAXED)" "*cell")

foreach(test fence lost_update order spin tearing)
  get_property(headers DIRECTORY PROPERTY broken_${test})
  list(REMOVE_DUPLICATES headers)
  foreach(header IN LISTS headers)
    get_property(source DIRECTORY PROPERTY broken_${test}_${header})
    file(CONFIGURE OUTPUT ${test}/wave/${header} CONTENT "#include \"races/mutant.hpp\"\n@source@" @ONLY)
  endforeach()
  wave_add_test(mutant_${test} OPTIMIZED ISAS widest SOURCES ${test}_test.cpp LIBRARIES race OPTIONS -w)
  set(program test_mutant_${test}_${wave_widest_isa})
  set_target_properties(${program} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  target_include_directories(${program} BEFORE PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${test})
  set_tests_properties(mutant_${test}.${wave_widest_isa} PROPERTIES
    RUN_SERIAL ON ENVIRONMENT WAVE_RACE_SECONDS=60 PASS_REGULAR_EXPRESSION "test cases: +[1-9][0-9]* \\| +0 passed")
endforeach()
