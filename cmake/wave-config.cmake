# find_package(wave [COMPONENTS dispatch]) defines wave::wave and, where OpenMP is found, wave::dispatch.

include(CMakeFindDependencyMacro)
if(NOT TARGET hwy::hwy)
  find_dependency(hwy 1.0.3 CONFIG)
endif()
include(${CMAKE_CURRENT_LIST_DIR}/wave-targets.cmake)

find_package(OpenMP QUIET COMPONENTS CXX)
if(OpenMP_CXX_FOUND AND NOT TARGET wave::dispatch)
  add_library(wave::dispatch INTERFACE IMPORTED)
  target_link_libraries(wave::dispatch INTERFACE wave::wave OpenMP::OpenMP_CXX)
endif()

foreach(wave_component IN LISTS wave_FIND_COMPONENTS)
  if(TARGET wave::${wave_component})
    set(wave_${wave_component}_FOUND TRUE)
  elseif(wave_FIND_REQUIRED_${wave_component})
    set(wave_FOUND FALSE)
    set(wave_NOT_FOUND_MESSAGE
        "No component '${wave_component}': wave's only one is 'dispatch', which needs OpenMP.")
  endif()
endforeach()
