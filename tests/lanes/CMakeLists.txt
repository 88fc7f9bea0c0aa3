# The model needs no instruction set, so it is built once; tests/front_doors uses it too.
add_library(lanes_model STATIC model.cpp trials.cpp)
target_link_libraries(lanes_model PUBLIC wave_test_support)
target_compile_options(lanes_model PRIVATE -O0 -fno-fast-math)

wave_add_test(lanes SOURCES folds.cpp known_answers.cpp moves.cpp LIBRARIES lanes_model)
