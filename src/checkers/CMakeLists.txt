target_sources(libgridmill PRIVATE board.c check.c path.c search.c solve.c)
