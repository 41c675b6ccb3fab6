target_sources(libgridmill PRIVATE arena.c buffer.c error.c search.c version.c)
target_sources(libgridmill PRIVATE cell_text.c grid_text.c list.c source.c text.c)
