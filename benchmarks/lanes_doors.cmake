wave_require(xsimd)
set(family_libraries aligned_loops xsimd)
