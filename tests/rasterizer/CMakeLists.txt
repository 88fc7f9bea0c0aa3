if(NOT TARGET rasterizer)
  return()
endif()

# The rasterizer dispatches at run time, so one program tests all its targets.
wave_add_test(rasterizer SOURCES obj_test.cpp render_test.cpp LIBRARIES rasterizer_core ISAS widest)

add_dependencies(test_rasterizer rasterizer)
foreach(part bad_input models)
  add_test(NAME rasterizer.${part} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/command_line ${part}
                                           ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:rasterizer>)
  set_property(TEST rasterizer.${part} PROPERTY SKIP_RETURN_CODE 77)
endforeach()
