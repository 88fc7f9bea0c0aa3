add_library(ref_model STATIC ref_model.cpp address_patterns.cpp)
target_link_libraries(ref_model PRIVATE wave_test_support)
target_compile_options(ref_model PRIVATE -Og -fno-fast-math)

wave_add_test(memory SOURCES access_test.cpp view_test.cpp LIBRARIES ref_model)
