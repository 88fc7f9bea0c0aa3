# Builds the quickstart example as another project would, by each way of adding wave.

option(WAVE_TEST_PACKAGE "Test installing wave and adding it to another project" ON)
if(NOT WAVE_TEST_PACKAGE OR CMAKE_CROSSCOMPILING)
  return()
endif()

add_custom_target(test_package)
string(REPLACE ";" ":" prefix_path "${CMAKE_PREFIX_PATH}")
foreach(method find_package add_subdirectory fetch_content pkg_config)
  add_test(NAME package.${method} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/consume ${method} ${PROJECT_VERSION})
  set_property(TEST package.${method} PROPERTY SKIP_RETURN_CODE 77)
  set_property(TEST package.${method} PROPERTY ENVIRONMENT
    CXX=${CMAKE_CXX_COMPILER} CMAKE=${CMAKE_COMMAND} CMAKE_GENERATOR=${CMAKE_GENERATOR}
    CMAKE_PREFIX_PATH=${prefix_path})
endforeach()
