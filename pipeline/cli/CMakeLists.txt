# An object library, so that the tests can link a second program that fails on demand.
add_library(gridmill_cli OBJECT
  azul_generate.c azul_score.c azul_solve.c checkers_solve.c closing.c command.c main.c merge.c
  options.c render.c run.c session.c sokoban_solve.c status.c verify.c)
target_link_libraries(gridmill_cli PUBLIC gridmill_stages gridmill_report)
