# These loops take a cycle or two, so where one happens to start can halve its speed.
add_library(aligned_loops INTERFACE)
target_compile_options(aligned_loops INTERFACE -falign-loops=64)
