# A puzzle's folder needs no mention here.
file(GLOB sources CONFIGURE_DEPENDS */*.c)
add_library(gridmill_puzzles STATIC registry.c ${sources})
target_link_libraries(gridmill_puzzles PUBLIC gridmill_run gridmill_report PRIVATE m)
file(GLOB assets CONFIGURE_DEPENDS */view.css */view.js)
gridmill_embed(gridmill_puzzles ${assets})
