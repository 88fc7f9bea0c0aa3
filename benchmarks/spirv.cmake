# A library of its own, so that no code from a module's -march build can stand in for the tables'.
add_library(bench_spirv_tables SHARED EXCLUDE_FROM_ALL spirv/tables.cpp)
target_link_libraries(bench_spirv_tables PRIVATE wave_program)
set_target_properties(bench_spirv_tables PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
set(family_libraries bench_spirv_tables)

# Slow to compile, so other targets are built only when asked for.
list(GET usual_targets -1 family_targets)
