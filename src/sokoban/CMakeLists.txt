# The grid and its exact count.
target_sources(libgridmill PRIVATE grid.c recount.c rules.c solve.c)
# The search for grids.
target_sources(libgridmill PRIVATE
  anneal.c build.c forecast.c pieces.c plan.c pool.c population.c record.c refine.c ring.c route.c
  sweep.c task.c window.c)
