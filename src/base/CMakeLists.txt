target_sources(libgridmill PRIVATE arena.c buffer.c error.c)
