add_library(race STATIC race.cpp)
target_link_libraries(race PRIVATE wave_test_support)
target_compile_options(race PRIVATE -O1)

wave_add_test(races OPTIMIZED ISAS widest LIBRARIES race
  SOURCES fence_test.cpp lost_update_test.cpp order_test.cpp spin_test.cpp tearing_test.cpp)
set_tests_properties(races.${wave_widest_isa} PROPERTIES RUN_SERIAL ON)

if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
  add_executable(user_race user_race.cpp)
  target_link_libraries(user_race PRIVATE wave_program)
  target_compile_options(user_race PRIVATE -O1 ${wave_isa_flags_${wave_widest_isa}})
  add_dependencies(test_races user_race)
  foreach(fault workgroup store relaxed)
    add_test(NAME races.reported.${fault} COMMAND user_race ${fault})
    set_tests_properties(races.reported.${fault} PROPERTIES PASS_REGULAR_EXPRESSION "ThreadSanitizer: data race")
  endforeach()
endif()

option(WAVE_TEST_MUTANTS "Show that each race test fails on an engine broken on purpose (x86-64, two cores)" OFF)
if(WAVE_TEST_MUTANTS)
  include(mutants.cmake)
endif()
