target_sources(libgridmill PRIVATE grid.c)
