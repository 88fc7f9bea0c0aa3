# Every header must compile as the only include of a file, without warnings.

option(WAVE_CHECK_HEADERS "Compile each of wave's headers alone" OFF)
if(NOT WAVE_CHECK_HEADERS)
  return()
endif()

wave_require(xsimd)

file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/include
     ${PROJECT_SOURCE_DIR}/include/*.hpp)
add_library(check_headers OBJECT)
foreach(header IN LISTS headers)
  file(CONFIGURE OUTPUT ${header}.cpp CONTENT "#include <${header}>\n")
  target_sources(check_headers PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${header}.cpp)
endforeach()
target_link_libraries(check_headers PRIVATE wave_program xsimd $<TARGET_NAME_IF_EXISTS:wave::dispatch>)
target_compile_options(check_headers PRIVATE -O0 ${wave_isa_flags_${wave_widest_isa}})
