gridmill_test(azul_files SOURCES test_files.c)
gridmill_test(azul_generate SOURCES test_generate.c LIBRARIES ZLIB::ZLIB)
gridmill_test(azul_rules SOURCES test_rules.c)

add_subdirectory(solver)
