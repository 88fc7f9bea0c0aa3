# With no -march flag, so that each target's code comes from foreach_target.h. Optimisation decides what is
# inlined, and so which functions must carry their target's attribute.
wave_add_test(dynamic_dispatch_o0 SOURCES targets_test.cpp ISAS baseline OPTIONS -O0)
wave_add_test(dynamic_dispatch_o2 SOURCES targets_test.cpp ISAS baseline OPTIMIZED)
