if(NOT TARGET wave::dispatch)
  message(STATUS "wave: the kernel examples need OpenMP, and are left out")
  return()
endif()
wave_require(CLI11 stb)

add_library(example_job STATIC job.cpp)
target_link_libraries(example_job PUBLIC example_common wave::dispatch PRIVATE wave_program CLI11::CLI11)
target_compile_options(example_job PRIVATE -O0 INTERFACE $<$<CONFIG:Release>:-O2>) # CLI11 is slow to optimise

wave_add_example(histogram SOURCES histogram.cpp picture.cpp LIBRARIES example_job stb::stb NO_TEST)
set_source_files_properties(picture.cpp PROPERTIES COMPILE_OPTIONS -O1)
foreach(name compaction radix_sort hash_table splat)
  wave_add_example(${name} SOURCES ${name}.cpp LIBRARIES example_job NO_TEST)
endforeach()
