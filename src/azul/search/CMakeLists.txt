target_sources(libgridmill PRIVATE
  plan.c search.c work.c)
