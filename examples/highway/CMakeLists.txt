wave_add_example(highway_histogram SOURCES histogram.cpp)
if(WAVE_BUILD_TESTS)
  set_tests_properties(example.highway_histogram PROPERTIES PASS_REGULAR_EXPRESSION "^256 107 81 56 \n$")
endif()
