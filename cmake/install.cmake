# A relocatable package: the headers, a CMake package and a pkg-config file.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_directory ${CMAKE_INSTALL_DATADIR}/cmake/wave)

install(DIRECTORY include/wave TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)
install(TARGETS wave EXPORT wave INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT wave NAMESPACE wave:: FILE wave-targets.cmake DESTINATION ${package_directory})

# Before 1.0, a new minor version may break its users.
write_basic_package_version_file(wave-config-version.cmake COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES cmake/wave-config.cmake ${PROJECT_BINARY_DIR}/wave-config-version.cmake
        DESTINATION ${package_directory})

file(RELATIVE_PATH pkgconfig_to_include ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/wave.pc.in wave.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/wave.pc DESTINATION ${CMAKE_INSTALL_DATADIR}/pkgconfig)
