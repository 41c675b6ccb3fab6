target_sources(libgridmill PRIVATE board.c geometry.c grid.c recount.c rules.c solve.c walk.c)
