wave_add_example(quickstart SOURCES quickstart.cpp)
