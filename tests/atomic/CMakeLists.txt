wave_add_test(atomic SOURCES model_test.cpp known_faults_test.cpp LIBRARIES ref_model)
