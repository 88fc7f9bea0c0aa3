wave_add_test(kernels SOURCES accumulator_model.cpp accumulator_test.cpp append_test.cpp counter_test.cpp)

wave_add_compile_error_test(accumulator_op SOURCE misuse.cpp EXPECT "wave: an accumulator takes op::add")
wave_add_compile_error_test(accumulator_type SOURCE misuse.cpp EXPECT "wave: this ref's type is not the")
wave_add_compile_error_test(dispatch_without_openmp SOURCE misuse.cpp EXPECT "link to the CMake target")
wave_add_compile_error_test(dispatch_wave_size SOURCE misuse.cpp EXPECT "with the same N")
