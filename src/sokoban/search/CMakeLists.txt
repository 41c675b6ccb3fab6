target_sources(libgridmill PRIVATE
  anneal.c breed.c build.c forecast.c kind.c pieces.c plan.c pool.c pool_text.c population.c refine.c
  ring.c route.c sweep.c window.c)
