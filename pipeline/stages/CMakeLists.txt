add_library(gridmill_stages STATIC
  answers.c bundle.c effort.c inputs.c stage.c verify.c
  azul/board.c azul/puzzle.c azul/stage.c
  checkers/puzzle.c checkers/stage.c
  sokoban/pool.c sokoban/puzzle.c sokoban/stage.c sokoban/submission.c)
target_link_libraries(gridmill_stages PUBLIC gridmill_engine)
