gridmill_test(sokoban_grid SOURCES test_grid.c)
