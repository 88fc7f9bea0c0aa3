wave_add_example(keep_odd SOURCES keep_odd.cpp DYNAMIC_DISPATCH)
if(WAVE_BUILD_TESTS)
  set_tests_properties(example.keep_odd PROPERTIES PASS_REGULAR_EXPRESSION "^[A-Z0-9_]+ kept 3 1 1 5 9 5 3 5\n$")
endif()
