wave_require(xsimd)
set(family_libraries xsimd)
