target_sources(libgridmill PRIVATE
  kind.c opening.c patch.c plan.c search.c solve.c state.c tiles.c work.c)
