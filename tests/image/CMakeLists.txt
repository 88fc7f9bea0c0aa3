wave_require(xsimd)

add_library(image_trials STATIC model.cpp trials.cpp)
target_link_libraries(image_trials PRIVATE wave_test_support)
target_compile_options(image_trials PRIVATE -Og -fno-fast-math)

wave_add_test(image SOURCES any_image_test.cpp typed_test.cpp LIBRARIES image_trials)
wave_add_test(image_types SOURCES every_type_test.cpp known_answers_test.cpp view_test.cpp
              LIBRARIES image_trials xsimd ISAS widest)

# With no fused multiply-add, the conversions have the most steps that a compiler could regroup.
wave_add_test(image_fast_math SOURCES any_image_test.cpp LIBRARIES image_trials
              OPTIMIZED OPTIONS -ffast-math ISAS sse4)

# Optimised, because only then does GCC refuse an implicit constructor that lacks the target's attributes.
if(TARGET wave::dispatch)
  wave_add_test(image_targets SOURCES targets_test.cpp LIBRARIES wave::dispatch OPTIMIZED ISAS baseline)
endif()

function(expect_error name message)
  wave_add_compile_error_test(image_${name} SOURCE misuse.cpp EXPECT "${message}")
endfunction()

expect_error(format_without_atomics "this image format has no atomics")
expect_error(half_vector_op "rg16f and rgba16f take add, min, max and exchange")
expect_error(integer_op_on_floats "wave: [^\n]*integer")
expect_error(as_other_type "format has no atomics on that type")
expect_error(as_other_format "this image has another format")
expect_error(atomic_without_as "go through as<T>")
expect_error(load_without_type "name a lane type")
expect_error(missing_coordinate "one argument for each coordinate")
expect_error(missing_channel "a value for each channel")
expect_error(const_store "this memory is const")
expect_error(storage_type "must hold bytes or the format's channel type")
