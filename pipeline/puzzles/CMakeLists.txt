# A puzzle's folder needs no mention here.
file(GLOB sources CONFIGURE_DEPENDS */*.c)
add_library(gridmill_puzzles STATIC ${sources} registry.c $<TARGET_OBJECTS:gridmill_stages>)
target_link_libraries(gridmill_puzzles PUBLIC gridmill_engine gridmill_report PRIVATE m)
file(GLOB assets CONFIGURE_DEPENDS */view.css */view.js)
gridmill_embed(gridmill_puzzles ${assets})
