wave_require(xsimd)

wave_add_example(xsimd_running_total SOURCES running_total.cpp LIBRARIES xsimd)
if(WAVE_BUILD_TESTS)
  set_tests_properties(example.xsimd_running_total PROPERTIES
    PASS_REGULAR_EXPRESSION "^3 0 7 0 12 21 0 27 32 0 37 45 0 52 61 64 \n$")
endif()
