set(family_libraries aligned_loops)
