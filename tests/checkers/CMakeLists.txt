gridmill_test(checkers_files SOURCES test_files.c)
gridmill_test(checkers_solve SOURCES test_solve.c)
