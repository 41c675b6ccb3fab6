target_sources(libgridmill PRIVATE board.c grid.c recount.c rules.c solve.c walk.c)
