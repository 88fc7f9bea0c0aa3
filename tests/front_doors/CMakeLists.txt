wave_require(xsimd)

wave_add_test(front_doors SOURCES highway_test.cpp xsimd_test.cpp LIBRARIES lanes_model ref_model xsimd)
