target_sources(libgridmill PRIVATE grid.c recount.c rules.c solve.c)
