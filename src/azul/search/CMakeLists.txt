target_sources(libgridmill PRIVATE
  kind.c opening.c patch.c plan.c regional.c search.c solve.c state.c work.c)
