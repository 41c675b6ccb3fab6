target_sources(libgridmill PRIVATE board.c generate.c order.c score.c split.c twister.c)

add_subdirectory(solver)
