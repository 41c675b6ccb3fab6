target_sources(libgridmill PRIVATE grid.c)
target_sources(libgridmill PRIVATE recount.c rules.c solve.c)
target_sources(libgridmill PRIVATE
  anneal.c build.c pieces.c population.c record.c refine.c ring.c route.c sweep.c window.c)
