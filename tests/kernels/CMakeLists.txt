wave_add_test(kernels SOURCES accumulator_model.cpp accumulator_test.cpp append_test.cpp counter_test.cpp)

wave_add_compile_error_test(accumulator_op SOURCE misuse.cpp EXPECT "wave: an accumulator takes op::add")
wave_add_compile_error_test(accumulator_type SOURCE misuse.cpp EXPECT "wave: this ref's type is not the")
wave_add_compile_error_test(dispatch_without_openmp SOURCE misuse.cpp EXPECT "link to the CMake target")
wave_add_compile_error_test(dispatch_wave_size SOURCE misuse.cpp EXPECT "with the same N")

foreach(name histogram compaction radix_sort hash_table splat)
  if(TARGET ${name})
    add_test(NAME example.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/examples ${name}
                                          ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:${name}>)
  endif()
endforeach()
