# Timed by hand, as docs/performance.md shows. Building it here keeps it compiling.
add_library(ten_atomics OBJECT ten_atomics.cpp)
target_link_libraries(ten_atomics PRIVATE wave_program)
