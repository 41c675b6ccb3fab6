target_sources(libgridmill PRIVATE
  kind.c plan.c search.c solve.c work.c)
