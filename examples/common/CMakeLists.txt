wave_require(stb)

add_library(example_common STATIC EXCLUDE_FROM_ALL files.cpp png.cpp)
target_include_directories(example_common PUBLIC ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(example_common PRIVATE wave_program stb::stb)
target_compile_options(example_common PRIVATE -O1)
