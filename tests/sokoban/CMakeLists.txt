gridmill_test(sokoban_grid SOURCES test_grid.c)
gridmill_test(sokoban_solve SOURCES test_solve.c)
gridmill_test(sokoban_steps SOURCES test_steps.c)
gridmill_test(sokoban_population SOURCES test_population.c)
