add_library(core_checks STATIC lanewise.cpp)
target_link_libraries(core_checks PRIVATE wave_test_support)
target_compile_options(core_checks PRIVATE -O0 -fno-fast-math)

wave_add_test(core SOURCES lanewise_test.cpp varying_test.cpp LIBRARIES core_checks)
wave_add_test(half SOURCES half_test.cpp ISAS widest)
wave_add_test(core_optimized SOURCES optimized_test.cpp ISAS widest OPTIMIZED)
