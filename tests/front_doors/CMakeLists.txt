wave_require(xsimd)

wave_add_test(front_doors SOURCES highway_test.cpp xsimd_test.cpp LIBRARIES lanes_model ref_model xsimd)

# With Highway held to 16 bytes, each batch spans two of its registers.
wave_add_test(front_doors_wider SOURCES xsimd_test.cpp LIBRARIES lanes_model ref_model xsimd ISAS avx2
              OPTIONS -DHWY_DISABLED_TARGETS=HWY_AVX2 -DTEST_WIDER_BATCHES)
