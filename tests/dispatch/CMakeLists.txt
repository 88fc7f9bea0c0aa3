if(NOT TARGET wave::dispatch)
  return()
endif()

set(sources dispatch_test.cpp)
find_package(TBB CONFIG QUIET)
if(TBB_FOUND)
  list(APPEND sources tbb_test.cpp)
else()
  message(STATUS "wave: oneTBB is not installed, so dispatch is not tested on it")
endif()
wave_add_test(dispatch SOURCES ${sources} LIBRARIES wave::dispatch $<TARGET_NAME_IF_EXISTS:TBB::tbb> ISAS widest)

# With no -march flag, so that each target's code comes from Highway's dynamic dispatch.
wave_add_test(dispatch_targets SOURCES targets_test.cpp LIBRARIES wave::dispatch ISAS baseline)
